package chart

import (
	"image"

	"github.com/descent/descent/tui/text"
)

// A block is where a column's nodes go: down, and then across if they are too many for one file.
type block struct {
	left, top    int
	tall, gap    int // rows of a tile, and between two
	down, across int // how many tiles
	first, end   int // the nodes on show
	// Its margins hold a bracket around several files, or the names of many inputs or outputs.
	before, after int
	edge          bool // it holds the inputs or the outputs, which are always named
}

func (b *block) width() int { return b.before + b.across*(2*b.tall+1) - 1 + b.after }

func (b *block) height() int { return b.down*(b.tall+b.gap) - b.gap }

// tile is the place of a node that is on show. It is twice as wide as tall, and so looks square.
func (b *block) tile(node int) image.Rectangle {
	k := node - b.first
	corner := image.Pt(b.left+b.before+k/b.down*(2*b.tall+1), b.top+k%b.down*(b.tall+b.gap))
	return image.Rectangle{corner, corner.Add(image.Pt(2*b.tall, b.tall))}
}

// pack fits as many nodes as it can into so many rows and files, with tiles of a height.
func pack(nodes, tall, gap, rows, files int) block {
	b := block{tall: tall, gap: gap, down: min(max((rows+gap)/(tall+gap), 1), nodes)}
	b.across = min((nodes+b.down-1)/b.down, files)
	b.end = min(nodes, b.down*b.across)
	b.down = (b.end + b.across - 1) / b.across
	if b.across > 1 {
		b.before, b.after = 1, 1
	}
	return b
}

// A plan is a size of tile, and the most files of them that a column may have.
type plan struct{ tall, gap, files int }

// plans are in order of preference. One file is best, as wires can reach every tile of it.
var plans = []plan{
	{6, 1, 1}, {5, 1, 1}, {4, 1, 1}, {3, 1, 1}, {2, 1, 1}, {3, 1, 2}, {2, 1, 3}, {2, 1, 12}, {1, 1, 12},
}

// blocks follows the plan, but lets a column of few nodes have tiles of at least a height.
func (p plan) blocks(d *Diagram, room image.Point, least int) (blocks []block, width int, whole bool) {
	rows := room.Y
	whole = p.tall <= rows // and no block is wider than tall, or its files would be taken for layers
	for i, column := range d.Columns {
		nodes := len(column.Names)
		edge := i == 0 || i == len(d.Columns)-1
		if edge && 3*nodes > rows && nodes > 2 {
			blocks = append(blocks, listed(column.Names, room, i == 0))
			width += blocks[i].width()
			continue
		}
		b := pack(nodes, p.tall, p.gap, rows, p.files)
		if named := rows/nodes - 1; edge && named >= 2 && named < p.tall { // each has a row for its name
			b = pack(nodes, named, 1, rows, 1)
		}
		for tall := p.tall + 1; tall <= least && nodes*(tall+1) <= rows; tall++ {
			b = pack(nodes, tall, 1, rows, 1)
		}
		b.edge = edge
		blocks, width, whole = append(blocks, b), width+b.width(), whole && b.end == nodes && b.across <= b.down
	}
	return blocks, width, whole
}

// listed is a column of many inputs or outputs, whose names matter more than their pictures.
func listed(names []string, room image.Point, nameFirst bool) block {
	b := pack(len(names), 1, min(max(room.Y/len(names)-1, 0), 1), room.Y, 1)
	margin := 0
	for _, name := range names {
		margin = max(margin, min(text.Width(name), room.X/3, 16)+1)
	}
	if nameFirst {
		b.before = margin
	} else {
		b.after = margin
	}
	return b
}

// bestBlocks takes the first plan that shows every node. Failing that, a column shows as many as fit.
func bestBlocks(d *Diagram, room image.Point) (blocks []block, width int) {
	gaps := len(d.Columns) - 1
	room.X -= gaps * min(max(room.X/(3*gaps), 1), 6) // the least for the wires
	for _, p := range plans {
		for _, least := range []int{max(p.tall+1, 3), p.tall + 1, 0} {
			if blocks, width, whole := p.blocks(d, room, min(least, 6)); whole && width <= room.X {
				return blocks, width
			}
		}
	}
	for files := 12; ; files-- {
		if blocks, width, _ := (plan{1, 1, files}).blocks(d, room, min(files, 2)); width <= room.X || files == 1 {
			return blocks, width
		}
	}
}

// layOut spreads the columns over some room. One that is cut short shows the part with the chosen node.
func layOut(d *Diagram, room image.Rectangle) []block {
	blocks, width := bestBlocks(d, room.Size())
	used, last, more := 0, len(blocks)-1, 0
	if blocks[0].edge && blocks[0].tall == 1 { // the outer gaps are twice as wide, to hold the names
		more = 1
	}
	for i := range blocks {
		b, gaps := &blocks[i], i+more*(min(i, 1)+i/last)
		b.left = room.Min.X + used + (max(room.Dx()-width, 0)*gaps+more*last)/(last+2*more)
		if b.across == 1 && b.down > 1 && b.before+b.after == 0 { // spread out, wires cross less
			b.gap = min(max((room.Dy()-b.down*b.tall)/b.down, b.gap), 3)
		}
		b.top = room.Min.Y + max(room.Dy()-b.height(), 0)/2
		if d.Chosen != nil && d.Chosen.Column == i && d.Chosen.Node >= b.end {
			b.first = d.Chosen.Node / b.end * b.end
			b.end = min(b.first+b.end, len(d.Columns[i].Names))
		}
		used += b.width()
	}
	return blocks
}
