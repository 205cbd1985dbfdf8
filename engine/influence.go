package engine

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
)

// ByInfluence lists the features by their bearing on the target, but for the two that a network has come to depend on
// most, which go first. Those are measured anew each time that the steps double, so that a chart's axes keep still.
func (r *Run) ByInfluence() []int {
	const firstLook = 32 // before that, the weights are much as they were drawn
	order := r.Data.ByBearing()
	if r.Network == nil || len(order) <= 2 || r.Step() < firstLook {
		return order
	}
	look, saves := 1<<(bits.Len(uint(r.Step()))-1), r.history.saves[:r.saved]
	save := saves[sort.Search(len(saves), func(i int) bool { return saves[i].step > look })-1]
	influence := r.Network.Influence(save.values[:len(r.state.Theta)])
	leading := slices.SortedStableFunc(slices.Values(order), func(a, b int) int {
		return cmp.Compare(influence[b], influence[a])
	})[:2:2]
	return append(leading, slices.DeleteFunc(slices.Clone(order), func(j int) bool {
		return slices.Contains(leading, j)
	})...)
}
