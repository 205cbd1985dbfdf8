// Command descent is a terminal app for exploring gradient descent.
package main

import (
	"os"

	"github.com/descent/descent/tui/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
