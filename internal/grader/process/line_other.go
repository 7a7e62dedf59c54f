//go:build !linux

package process

import (
	"errors"
	"net"
	"os"
)

// keeperLine is never made: only Linux has a sandbox.
type keeperLine struct{ net.Conn }

func newKeeperLine() (*keeperLine, *os.File, error) { return nil, nil, errors.ErrUnsupported }

func (*keeperLine) sendFiles([]*os.File) {}

func (*keeperLine) awaitRun() string { return "" }

func (*keeperLine) dial(string) (net.Conn, error) { return nil, errors.ErrUnsupported }
