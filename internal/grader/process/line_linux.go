package process

import (
	"fmt"
	"net"
	"os"
	"sync"
	"syscall"
)

// keeperLine asks a sandbox's keeper for runs or for connections.
type keeperLine struct {
	mutex sync.Mutex
	*net.UnixConn
}

func newKeeperLine() (*keeperLine, *os.File, error) { return newLine(syscall.SOCK_SEQPACKET) }

func newLine(kind int) (line *keeperLine, keepersEnd *os.File, err error) {
	ends, err := syscall.Socketpair(syscall.AF_UNIX, kind|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	keepersEnd = os.NewFile(uintptr(ends[1]), "keeper")
	ours, err := connectionOf(ends[0])
	if err != nil {
		keepersEnd.Close()
		return nil, nil, err
	}
	return &keeperLine{UnixConn: ours.(*net.UnixConn)}, keepersEnd, nil
}

// sendFiles hands over the files of a run. If that fails, the other end is gone, as the next read shows.
func (k *keeperLine) sendFiles(files []*os.File) {
	var descriptors []int
	for _, file := range files {
		descriptors = append(descriptors, int(file.Fd()))
	}
	_, _, _ = k.WriteMsgUnix([]byte{0}, syscall.UnixRights(descriptors...), nil)
}

// awaitRun returns the keeper's report, or nothing if the sandbox ends with the run.
func (k *keeperLine) awaitRun() string {
	report := make([]byte, 256)
	n, _ := k.Read(report)
	return string(report[:n])
}

func (k *keeperLine) dial(address string) (net.Conn, error) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if _, err := k.Write([]byte(address)); err != nil {
		return nil, err
	}
	control := make([]byte, syscall.CmsgSpace(4))
	_, n, _, _, err := k.ReadMsgUnix(make([]byte, 1), control)
	if err != nil {
		return nil, err
	}
	if messages, _ := syscall.ParseSocketControlMessage(control[:n]); len(messages) == 1 {
		if files, _ := syscall.ParseUnixRights(&messages[0]); len(files) == 1 {
			return connectionOf(files[0])
		}
	}
	return nil, fmt.Errorf("nothing accepts at %s in the sandbox", address)
}

// connectionOf takes over a socket.
func connectionOf(descriptor int) (net.Conn, error) {
	file := os.NewFile(uintptr(descriptor), "socket")
	defer file.Close()
	return net.FileConn(file)
}
