package data

import "sync"

// InShares cuts 0…n into ranges of at least grain, and works on them at once. The cuts depend
// on n alone, so that sums come out the same on any number of cores.
func InShares[T any](n, grain int, work func(from, to int) T) []T {
	results := make([]T, min(max(n/grain, 1), 8))
	var wg sync.WaitGroup
	for k := range results[1:] {
		wg.Go(func() { results[k+1] = work((k+1)*n/len(results), (k+2)*n/len(results)) })
	}
	results[0] = work(0, n/len(results))
	wg.Wait()
	return results
}
