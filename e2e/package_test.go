// Package e2e tests Mayfly as it ships: the Worker under workerd, the release archives,
// an installation from a clone, and the direction of imports.
package e2e
