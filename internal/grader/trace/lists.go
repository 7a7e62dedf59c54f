package trace

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// LinkedList is one of a program's lists, with every pointer as it is.
type LinkedList struct {
	// Nodes begins with the chain: the first node, and those that Next leads to from there.
	Nodes []ListNode `json:"nodes"`
	// Notes tell of each pointer that is Marked, and of each variable that points outside the chain.
	Notes []string `json:"notes,omitempty"`
}

// ListNode is a node, with what points at it.
type ListNode struct {
	Text string `json:"text"`
	// Variables are such as "cache.head", and Entries such as "cache.nodes[1]".
	Variables []string `json:"variables,omitempty"`
	Entries   []string `json:"entries,omitempty"`
	// Next and Prev are nil if the node has no such field.
	Next    *Pointer `json:"next,omitempty"`
	Prev    *Pointer `json:"prev,omitempty"`
	Outside bool     `json:"outside,omitempty"`
}

// Pointer is a node's field that leads to a neighbour.
type Pointer struct {
	Field string `json:"field"`
	// To is the number of a node, from 1, or 0 for none.
	To int `json:"to"`
	// Marked is set if the neighbour does not point back, or if the pointer leaves the chain or makes it loop.
	Marked bool `json:"marked,omitempty"`
}

// A recorder numbers the nodes of a whole run as it meets them.
type (
	recordedNode struct {
		Number int `json:"number"`
		ListNode
	}
	holder struct {
		Name string `json:"name"`
		Node int    `json:"node"`
	}
)

// graph holds the nodes of a run by the recorder's numbers. It lacks those past the recorder's limit.
type graph map[int]*ListNode

func (r *Run) graph() graph {
	g := graph{}
	for _, scope := range r.Scopes {
		for _, value := range scope.Values {
			for _, node := range value.Nodes {
				g[node.Number] = &node.ListNode
			}
		}
	}
	return g
}

func (p *Pointer) target() int {
	if p == nil {
		return 0
	}
	return p.To
}

// lists sorts the nodes that the holders lead to into lists. It gives none if a node is unknown,
// since it could then not tell what is outside a chain.
func (g graph) lists(holders []holder) (lists []LinkedList) {
	var held, starts []int
	for _, h := range holders {
		held = append(held, h.Node)
	}
	all := g.reached(held)
	if slices.ContainsFunc(all, func(number int) bool { return g[number] == nil }) || slices.Contains(held, 0) {
		return nil
	}
	for _, h := range holders {
		if node := g[h.Node]; strings.HasSuffix(h.Name, "]") {
			node.Entries = append(node.Entries, h.Name)
		} else {
			node.Variables, starts = append(node.Variables, h.Name), append(starts, h.Node)
		}
	}
	slices.SortStableFunc(starts, func(a, b int) int { return slices.Compare(g.claim(b), g.claim(a)) })
	var groups [][]int
	for _, start := range starts {
		// A lone node, as at a stale tail, is no list of its own.
		isLone := len(groups) > 0 && len(g.chain(start)) == 1 && !g[start].isFirst()
		if !isLone && !slices.Contains(slices.Concat(groups...), start) {
			groups = append(groups, g.joined(start, all))
		}
	}
	for _, number := range all {
		if len(groups) > 0 && !slices.Contains(slices.Concat(groups...), number) {
			groups[0] = append(groups[0], number)
		}
	}
	for _, group := range groups {
		lists = append(lists, g.list(group))
	}
	return lists
}

var firstName = regexp.MustCompile(`(?i)(head|first|front|left|root|sentinel|dummy)[^.]*$`)

func (n *ListNode) isFirst() bool { return slices.ContainsFunc(n.Variables, firstName.MatchString) }

// claim ranks a node as the start of a chain. Its name counts for more than the chain's length,
// since a node that was taken off the front may still lead to the whole list.
func (g graph) claim(start int) []int {
	length, named := len(g.chain(start)), 0
	if g[start].isFirst() {
		named = 1
	}
	return []int{min(named, length-1), length, named}
}

func (g graph) chain(start int) (numbers []int) {
	for at := start; at != 0 && !slices.Contains(numbers, at); at = g[at].Next.target() {
		numbers = append(numbers, at)
	}
	return numbers
}

// reached returns some nodes, and then all that they lead to.
func (g graph) reached(from []int) (numbers []int) {
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		if at := queue[0]; at != 0 && !slices.Contains(numbers, at) {
			if numbers = append(numbers, at); g[at] != nil {
				queue = append(queue, g[at].Next.target(), g[at].Prev.target())
			}
		}
	}
	return numbers
}

// joined returns the chain from a node, and then every node that a pointer ties to it, in either direction.
func (g graph) joined(start int, all []int) []int {
	group := g.chain(start)
	for i := 0; i < len(group); i++ {
		for _, other := range all {
			if !slices.Contains(group, other) && (g.points(group[i], other) || g.points(other, group[i])) {
				group = append(group, other)
			}
		}
	}
	return group
}

func (g graph) points(from, to int) bool {
	return g[from].Next.target() == to || g[from].Prev.target() == to
}

// list numbers a group's nodes afresh, and marks their pointers.
func (g graph) list(group []int) (list LinkedList) {
	renumbered := func(p *Pointer) *Pointer {
		if p == nil {
			return nil
		}
		return &Pointer{Field: p.Field, To: slices.Index(group, p.To) + 1}
	}
	chained := len(g.chain(group[0]))
	for i, number := range group {
		node := *g[number]
		node.Next, node.Prev, node.Outside = renumbered(node.Next), renumbered(node.Prev), i >= chained
		list.Nodes = append(list.Nodes, node)
	}
	for i, node := range list.Nodes {
		if holders := slices.Concat(node.Variables, node.Entries); node.Outside {
			if len(holders) == 0 {
				continue // a node that was removed may well keep its old pointers
			}
			list.Notes = append(list.Notes, fmt.Sprintf("%s is %s, which is outside the chain.", holders[0], node.Text))
		}
		list.check(i+1, node.Next, func(n ListNode) *Pointer { return n.Prev })
		list.check(i+1, node.Prev, func(n ListNode) *Pointer { return n.Next })
	}
	return list
}

// check marks a pointer of one node if it is amiss. The opposite pointer is the one that should lead back.
func (l *LinkedList) check(from int, p *Pointer, opposite func(ListNode) *Pointer) {
	if p.target() == 0 {
		return
	}
	source, target := l.Nodes[from-1], l.Nodes[p.To-1]
	// A sentinel may lack a field that the other nodes have.
	withOpposite := slices.IndexFunc(l.Nodes, func(n ListNode) bool { return opposite(n) != nil })
	var amiss string
	switch {
	case target.Outside && !source.Outside:
		amiss = "which is outside the chain"
	case withOpposite >= 0 && opposite(target).target() != from:
		amiss = "whose " + opposite(l.Nodes[withOpposite]).Field + " leads to " + l.name(opposite(target).target())
	case p == source.Next && !source.Outside && p.To > 1 && p.To <= from:
		amiss = "so the chain loops"
	default:
		return
	}
	p.Marked = true
	l.Notes = append(l.Notes, fmt.Sprintf("The %s of %s leads to %s, %s.", p.Field, l.name(from), l.name(p.To), amiss))
}

// name tells a node from others that read the same, as two sentinels do.
func (l *LinkedList) name(number int) string {
	if number == 0 {
		return "nothing"
	}
	node := l.Nodes[number-1]
	for i, other := range l.Nodes {
		if i+1 != number && other.Text == node.Text {
			return cmp.Or(append(slices.Concat(node.Variables, node.Entries), fmt.Sprintf("%s (node %d)", node.Text, number))...)
		}
	}
	return node.Text
}
