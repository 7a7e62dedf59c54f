//go:build !linux

package sandbox

// Only Linux has guests.

func prepareForGuests() {}

func ownerOf(string) (user, group int) { return 0, 0 }
