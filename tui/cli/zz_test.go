package cli
import ("testing";"io";"runtime/debug")
func BenchmarkZZ(b *testing.B){ for b.Loop(){ b.StopTimer(); debug.FreeOSMemory(); b.StartTimer(); Main([]string{"fit","/tmp/big.csv","--solver","normal","--json"},nil,io.Discard,io.Discard)} }
