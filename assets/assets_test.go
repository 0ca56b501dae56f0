package assets

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"
)

// coverage is the share of an image that is opaque.
func coverage(img *image.RGBA) float64 {
	sum := 0
	for i := 3; i < len(img.Pix); i += 4 {
		sum += int(img.Pix[i])
	}
	return float64(sum) / 255 / float64(len(img.Pix)/4)
}

// lightness leaves out a picture's hue.
func lightness(img *image.RGBA) (grey []float64) {
	for p := range slices.Chunk(img.Pix, 4) {
		grey = append(grey, (0.3*float64(p[0])+0.59*float64(p[1])+0.11*float64(p[2]))/255)
	}
	return grey
}

// unlike is the mean difference between two pictures of a size, in lightness alone.
func unlike(a, b *image.RGBA) (difference float64) {
	other := lightness(b)
	for i, v := range lightness(a) {
		difference += math.Abs(v-other[i]) / float64(len(other))
	}
	return difference
}

func TestEveryIconShowsAndIsNotCutOff(t *testing.T) {
	const side = 200
	for icon := range IconCount {
		img := icon.Sprite(side).Image()
		if share := coverage(img); share < 0.05 || share > 0.7 {
			t.Errorf("icon %d covers %.0f%% of its square", icon, 100*share)
		}
		for i := range side {
			if max(img.RGBAAt(i, 0).A, img.RGBAAt(i, side-1).A, img.RGBAAt(0, i).A, img.RGBAAt(side-1, i).A) > 0 {
				t.Errorf("icon %d runs into the edge of its square", icon)
				break
			}
		}
	}
}

func TestEmblemsDifferAtTheSizeOfABall(t *testing.T) {
	for a := IconHeart; a <= IconRing; a++ {
		for b := range a {
			if d := unlike(a.Sprite(16).Image(), b.Sprite(16).Image()); d < 0.1 {
				t.Errorf("emblems %d and %d differ in only %.0f%% of their square", a, b, 100*d)
			}
		}
	}
}

func TestMaterialsDifferWithoutTheirColour(t *testing.T) {
	form := NewForm(0.5, 0.5, false, 64)
	for a := Maple; a <= Steel; a++ {
		for b := range a {
			if d := unlike(form.Face(a, 0).Image(), form.Face(b, 0).Image()); d < 0.04 {
				t.Errorf("materials %d and %d differ in lightness by only %.3f", a, b, d)
			}
		}
	}
}

func TestPiecesOfAnySizeAndMaterialShow(t *testing.T) {
	for m := range materialCount {
		for _, size := range [][2]float64{{0.05, 0.05}, {0.25, 2}, {200, 0.05}, {3, 1.5}} {
			for _, round := range []bool{false, true} {
				face := NewForm(size[0], size[1], round, 32).Face(m, 1)
				if w, h := face.Size(); w > MaxSide || h > MaxSide || coverage(face.Image()) < 0.1 {
					t.Errorf("material %d, %v m, round %t: %d×%d pixels, %.0f%% covered", m, size, round, w, h, 100*coverage(face.Image()))
				}
			}
		}
	}
}

func TestPropsShowAndAreTheSameEachTime(t *testing.T) {
	for prop := range propCount {
		sprite := prop.Sprite(48, 48)
		if img := sprite.Image(); coverage(img) < 0.05 || !bytes.Equal(img.Pix, sprite.Image().Pix) {
			t.Errorf("prop %d covers %.0f%% of its square, or changes", prop, 100*coverage(img))
		}
	}
	if share := coverage(Wallpaper.Sprite(37, 37).Image()); share != 1 {
		t.Errorf("the wallpaper is %.3f opaque, but is drawn without blending", share)
	}
}

func TestAppIconHasRoundCornersAtEverySize(t *testing.T) {
	for _, side := range []int{16, 48, 256} {
		img := AppIcon(side)
		if img.Rect.Dx() != side || img.RGBAAt(0, 0).A != 0 || img.RGBAAt(side/2, side/2).A != 255 {
			t.Errorf("at %d pixels it is %v, with corner %v and middle %v", side, img.Rect, img.RGBAAt(0, 0), img.RGBAAt(side/2, side/2))
		}
	}
}

func TestEveryScriptLeavesInk(t *testing.T) {
	for _, r := range "gÉΩж東タ한שبไ😀" {
		mask := Regular().Glyph(r, 24, 0)
		if len(mask.Pix) == 0 || slices.Max(mask.Pix) < 200 || Regular().Advance(r) <= 0 {
			t.Errorf("%q is blank, or does not move the pen", r)
		}
	}
	for _, r := range "\x00\u200d\u202e\ufe0f" {
		if !Regular().Glyph(r, 24, 0).Rect.Empty() || Regular().Advance(r) != 0 {
			t.Errorf("%q takes up room", r)
		}
	}
}

func TestSoundsStartAndEndInSilenceAndStayInRange(t *testing.T) {
	for sound := range Sounds {
		t.Run(fmt.Sprint(sound), func(t *testing.T) {
			samples := sound.Samples()
			peak, mean := max(slices.Max(samples), -slices.Min(samples)), 0.0
			for _, v := range samples {
				mean += float64(v) / float64(len(samples))
			}
			if !(peak >= 0.05 && peak < 1) || math.Abs(mean) > 0.01 {
				t.Errorf("its peak is %v and its mean %v", peak, mean)
			}
			if first, last := samples[0], samples[len(samples)-1]; first != 0 || last != 0 {
				t.Errorf("it starts at %v and ends at %v, which clicks", first, last)
			}
			if len(samples) > 3*SampleRate {
				t.Errorf("it lasts %d samples", len(samples))
			}
		})
	}
}
