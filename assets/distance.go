package assets

import "math"

// Shapes are signed distances: negative inside, positive outside. A union is then a min, a cut is a
// max, rounding is a subtraction, and the distance in pixels gives exact anti-aliasing. The method
// is described in Inigo Quilez's articles on distance functions.

func clamp(v float64) float64 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}

// smooth eases from 0 to 1 as v goes from one edge to the other.
func smooth(from, to, v float64) float64 {
	t := clamp((v - from) / (to - from))
	return t * t * (3 - 2*t)
}

// cover is the share of a pixel that a shape covers, given its distance in pixels.
func cover(distance float64) float64 { return clamp(0.5 - distance) }

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

func disc(x, y, radius float64) float64 { return length(x, y) - radius }

// box is a rectangle about the origin with half sizes w and h and rounded corners.
func box(x, y, w, h, radius float64) float64 {
	x, y = math.Abs(x)-w+radius, math.Abs(y)-h+radius
	if x > 0 && y > 0 {
		return length(x, y) - radius
	}
	return max(x, y) - radius
}

// outline turns a shape into its border, reaching the given distance to either side.
func outline(distance, reach float64) float64 { return math.Abs(distance) - reach }

// path is the distance to the open line through the points, given as x, y pairs.
func path(x, y float64, points ...float64) float64 {
	nearest := math.Inf(1)
	for i := 0; i+3 < len(points); i += 2 {
		px, py := x-points[i], y-points[i+1]
		dx, dy := points[i+2]-points[i], points[i+3]-points[i+1]
		t := clamp((px*dx + py*dy) / (dx*dx + dy*dy))
		nearest = min(nearest, length(px-t*dx, py-t*dy))
	}
	return nearest
}

// polygon is the closed shape through the points, given as x, y pairs.
func polygon(x, y float64, points ...float64) float64 {
	n := len(points)
	d := min(path(x, y, points...), path(x, y, points[n-2], points[n-1], points[0], points[1]))
	for i, j := 0, n-2; i < n; i, j = i+2, i {
		ax, ay, bx, by := points[i], points[i+1], points[j], points[j+1]
		if (ay > y) != (by > y) && x < ax+(y-ay)*(bx-ax)/(by-ay) {
			d = -d
		}
	}
	return d
}

// turn rotates a point clockwise on the screen.
func turn(x, y, angle float64) (float64, float64) {
	sin, cos := math.Sincos(angle)
	return x*cos - y*sin, x*sin + y*cos
}

// spoke folds the plane into the one of n sectors that points up, so that a shape repeats n times.
func spoke(x, y float64, n int) (float64, float64) {
	sector := 2 * math.Pi / float64(n)
	return turn(x, y, -sector*math.Round(math.Atan2(x, -y)/sector))
}

// star has n points, the first straight up.
func star(x, y float64, n int, outer, inner float64) float64 {
	x, y = spoke(x, y, n)
	vx, vy := turn(0, -inner, math.Pi/float64(n))
	return polygon(x, y, 0, -outer, vx, vy, vx, outer, -vx, outer, -vx, vy)
}
