package main

import (
	"bytes"
	"errors"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"topple/assets"
	"topple/game/commands"
)

// windows makes a console program, so that a shell waits for it and shows what it prints. Started by a
// double-click it is its console's only owner, and Ebiten closes that console before main runs.
func (r *release) windows() error {
	program, err := r.compile("windows", "amd64")
	if err != nil {
		return err
	}
	resources, err := windowsResources()
	if err != nil {
		return err
	}
	var dressed bytes.Buffer
	if err := resources.WriteToEXE(&dressed, bytes.NewReader(program)); err != nil {
		return err
	}
	files := tree{}
	files.program("Topple/topple.exe", dressed.Bytes())
	files.file("Topple/"+noticesName, r.notices)
	return files.writeZip(r.add("windows_amd64", ".zip"))
}

func windowsResources() (*winres.ResourceSet, error) {
	icon, err := winres.NewIconFromResizedImage(assets.AppIcon(256), nil)
	if err != nil {
		return nil, err
	}
	var info version.Info
	info.SetFileVersion(commands.Release)
	info.SetProductVersion(commands.Release)
	var resources winres.ResourceSet
	err = errors.Join(
		info.Set(version.LangDefault, version.ProductName, "Topple"),
		info.Set(version.LangDefault, version.FileDescription, "Topple"),
		info.Set(version.LangDefault, version.OriginalFilename, "topple.exe"),
		resources.SetIcon(winres.ID(1), icon))
	resources.SetVersionInfo(info)
	resources.SetManifest(winres.AppManifest{
		Description: summary, Compatibility: winres.Win10AndAbove, DPIAwareness: winres.DPIPerMonitorV2, LongPathAware: true,
	})
	return &resources, err
}
