package keeper

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"syscall"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
)

// A program that is confined to memory is killed by the kernel at a call that would reach a server or
// change a file. An error in its place might be swallowed, and then look like a wrong reply.
var (
	fatalCalls = []string{
		"connect", "listen", "sendmsg", "sendmmsg", "creat", "truncate", "mkdir", "mkdirat", "mknod", "mknodat", "rmdir", "unlink", "unlinkat",
		"rename", "renameat", "renameat2", "link", "linkat", "symlink", "symlinkat", "chmod", "fchmodat", "chown", "lchown", "fchownat",
	}
	// These are only refused, since a runtime tries them by itself and can do without.
	refusedCalls = []string{"openat2", "io_uring_setup"}
)

// CanConfine reports whether this kernel can confine a program to memory.
func CanConfine() bool {
	_, err := arch.GetInfo("")
	return err == nil && seccomp.Supported()
}

func inMemoryRules(known *arch.Info) []seccomp.SyscallGroup {
	isUnknown := func(name string) bool {
		_, found := known.SyscallNames[name]
		return !found
	}
	when := func(name string, argument uint32, operation seccomp.Operation, value uint64) seccomp.NameWithConditions {
		return seccomp.NameWithConditions{Name: name, Conditions: seccomp.ArgumentConditions{{Argument: argument, Operation: operation, Value: value}}}
	}
	opening := func(flags uint64) []seccomp.NameWithConditions {
		calls := []seccomp.NameWithConditions{when("openat", 2, seccomp.BitsSet, flags), when("open", 1, seccomp.BitsSet, flags)}
		return slices.DeleteFunc(calls, func(call seccomp.NameWithConditions) bool { return isUnknown(call.Name) })
	}
	return []seccomp.SyscallGroup{{
		Action: seccomp.ActionKillProcess, Names: slices.DeleteFunc(slices.Clone(fatalCalls), isUnknown),
		NamesWithCondtions: append(opening(syscall.O_CREAT|syscall.O_TRUNC), when("sendto", 4, seccomp.NotEqual, 0)),
	}, {
		// The C library asks a local service for a user's name, and a JVM adjusts itself under /proc.
		Action: seccomp.ActionErrno, Names: slices.DeleteFunc(slices.Clone(refusedCalls), isUnknown),
		NamesWithCondtions: append(opening(syscall.O_WRONLY|syscall.O_RDWR), when("socket", 0, seccomp.Equal, syscall.AF_UNIX)),
	}}
}

// confine gives each call with a condition a filter of its own. In a shared one, the library would
// take an argument that fails its condition for the number of the call.
func confine(rules []seccomp.SyscallGroup) (err error) {
	load := func(rule seccomp.SyscallGroup) {
		policy := seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{rule}}
		err = cmp.Or(err, seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: policy}))
	}
	for _, rule := range rules {
		load(seccomp.SyscallGroup{Action: rule.Action, Names: rule.Names})
		for call := range slices.Chunk(rule.NamesWithCondtions, 1) {
			load(seccomp.SyscallGroup{Action: rule.Action, NamesWithCondtions: call})
		}
	}
	return err
}

// confinedThread returns the way to a thread that is confined, as is every process that it starts. It never ends,
// since a process may be set to die with the thread that started it.
var confinedThread = sync.OnceValues(func() (chan<- func(), error) {
	work, ready := make(chan func()), make(chan error)
	go func() {
		runtime.LockOSThread()
		known, err := arch.GetInfo("")
		if err == nil {
			err = confine(inMemoryRules(known))
		}
		ready <- err
		for do := range work {
			do()
		}
	}()
	return work, <-ready
})

func forkExec(inMemory bool, path string, argv []string, attributes *syscall.ProcAttr) (pid int, err error) {
	if !inMemory || !CanConfine() {
		return syscall.ForkExec(path, argv, attributes)
	}
	thread, err := confinedThread()
	if err != nil {
		return 0, syscall.EPERM
	}
	done := make(chan struct{})
	thread <- func() {
		pid, err = syscall.ForkExec(path, argv, attributes)
		close(done)
	}
	<-done
	return pid, err
}
