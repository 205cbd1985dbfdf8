//go:build unix

package main

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"os"
	"slices"
)

// writeGIF stores only the pixels that change, each frame with a palette of its own.
func writeGIF(path string, frames []*image.RGBA, delays []int) error {
	animation, last := gif.GIF{Delay: delays}, image.NewRGBA(frames[0].Rect)
	for _, frame := range frames {
		var changed []image.Point
		counts := map[color.RGBA]int{}
		for y := range frame.Rect.Dy() {
			for x := range frame.Rect.Dx() {
				if c := frame.RGBAAt(x, y); c != last.RGBAAt(x, y) {
					changed = append(changed, image.Pt(x, y))
					counts[c]++
				}
			}
		}
		picture := image.NewPaletted(frame.Rect, paletteFor(counts))
		for _, p := range changed {
			picture.SetColorIndex(p.X, p.Y, uint8(1+picture.Palette[1:].Index(frame.At(p.X, p.Y))))
		}
		animation.Image, last = append(animation.Image, picture), frame
	}
	var encoded bytes.Buffer
	if err := gif.EncodeAll(&encoded, &animation); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o644)
}

// paletteFor is transparency, and then the commonest colours that differ enough to tell apart.
func paletteFor(counts map[color.RGBA]int) color.Palette {
	palette, taken := color.Palette{color.Transparent, paper}, map[[3]uint8]bool{}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return counts[b] - counts[a] }) {
		if rough := [3]uint8{c.R / 6, c.G / 6, c.B / 6}; !taken[rough] && len(palette) < 256 {
			palette, taken[rough] = append(palette, c), true
		}
	}
	return palette
}
