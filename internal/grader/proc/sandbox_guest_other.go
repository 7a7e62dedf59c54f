//go:build !linux

package proc

// Only Linux has guests.

func prepareForGuests() {}

func ownerOf(string) (user, group int) { return 0, 0 }
