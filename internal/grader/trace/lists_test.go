package trace

import (
	"fmt"
	"strings"
	"testing"
)

// Nodes are letters. "a>b" is a's next, "b<a" is b's prev, "a>" is a next that is none, and "head=a" is a holder.
func listsOf(spelled string) []LinkedList {
	g, holders := graph{}, []holder{}
	number := func(letter string) int {
		if letter == "" {
			return 0
		}
		n := int(letter[0])
		if g[n] == nil && letter != "?" {
			g[n] = &ListNode{Text: letter}
		}
		return n
	}
	for word := range strings.FieldsSeq(spelled) {
		at := strings.IndexAny(word, "<>=")
		switch from, to := word[:at], number(word[at+1:]); word[at] {
		case '=':
			holders = append(holders, holder{from, to})
		case '>':
			g[number(from)].Next = &Pointer{Field: "next", To: to}
		case '<':
			g[number(from)].Prev = &Pointer{Field: "prev", To: to}
		}
	}
	return g.lists(holders)
}

// sketch gives each list's nodes in order, with those outside the chain in brackets, and each marked pointer.
func sketch(lists []LinkedList) string {
	var words []string
	for _, list := range lists {
		for _, node := range list.Nodes {
			word := node.Text
			if node.Outside {
				word = "(" + word + ")"
			}
			for _, p := range []*Pointer{node.Next, node.Prev} {
				if p != nil && p.Marked {
					word += fmt.Sprintf("!%s:%s", p.Field, list.Nodes[p.To-1].Text)
				}
			}
			words = append(words, word)
		}
		words = append(words, "/")
	}
	return strings.TrimSuffix(strings.Join(words, " "), " /")
}

func TestLinkedLists(t *testing.T) {
	for _, c := range []struct{ name, spelled, want string }{
		{"sound", "tail=c head=a a< a>b b<a b>c c<b c>", "a b c"},
		{"singly linked", "head=a a>b b>c c>", "a b c"},
		{"a ring", "map[b]=b root=a a>b b>a a<b b<a", "a b"},
		{"next leads to the head", "head=a tail=c a> a<b b>a b<c c>b c<", "c b a"},
		{"two lists", "x.head=a y.head=c a>b b> c>", "a b / c"},
		{"a prev that skips", "head=a a< a>b b<a b>c c<a c>", "a b!next:c c!prev:a"},
		{"a prev that was not set", "head=a a< a>b b< b>", "a!next:b b"},
		{"a prev to an evicted node", "old=x head=a x< x>a a<x a>b b<a b>", "a!prev:x b (x)"},
		{"a removed node's own pointers", "head=a a< a>b b<x b> x<a x>b", "a!next:b b!prev:x (x)"},
		{"a stale tail", "head=a tail=b a< a> b< b>", "a (b)"},
		{"a node only in the table", "map[b]=b head=a a< a> b<a b>", "a (b)!prev:a"},
		{"a loop", "head=a a>b b>c c>b", "a b c!next:b"},
		{"only buckets", "buckets[0]=a a>b b>", ""},
		{"past the recorder's limit", "head=a tail=b a>? b>", ""},
	} {
		if got := sketch(listsOf(c.spelled)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
