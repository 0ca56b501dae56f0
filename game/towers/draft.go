package towers

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"topple/scenes"
)

// A draft is the file of a tower that is being edited. If another window, a later release or a text
// editor saves something else there meanwhile, that stays, and the draft moves to a new file.
type draft struct {
	file File
	held *scenes.Scene // as it was opened, or last saved
}

func (d *draft) save(scene *scenes.Scene) error {
	if d.taken() {
		d.file = Folder(filepath.Dir(string(d.file))).NewFile()
	}
	err := d.file.Save(scene)
	if err == nil {
		d.held = scene
	}
	return err
}

// taken reports whether the file holds another's work. If the disk is failing, saving will say so.
func (d *draft) taken() bool {
	opened, err := os.Open(string(d.file))
	if err != nil {
		return false
	}
	defer opened.Close()
	text, err := io.ReadAll(io.LimitReader(opened, scenes.MaxFileSize+1))
	if err != nil || bytes.Equal(text, d.held.Encode()) {
		return false
	}
	found, err := scenes.Parse(string(d.file), text)
	return err != nil || found.Hash() != d.held.Hash()
}
