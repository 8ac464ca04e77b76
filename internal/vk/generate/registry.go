package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type registry struct {
	Types      []typeEntry `xml:"types>type"`
	Enums      []enumGroup `xml:"enums"`
	Commands   []command   `xml:"commands>command"`
	Features   []feature   `xml:"feature"`
	Extensions []feature   `xml:"extensions>extension"`
}

type typeEntry struct {
	Category  string        `xml:"category,attr"`
	NameAttr  string        `xml:"name,attr"`
	Name      string        `xml:"name"`
	Base      string        `xml:"type"`
	Requires  string        `xml:"requires,attr"`
	BitValues string        `xml:"bitvalues,attr"`
	Members   []declaration `xml:"member"`
}

// A declaration is a structure's member or a command's parameter.
type declaration struct {
	Type   string `xml:"type"`
	Name   string `xml:"name"`
	Bound  string `xml:"enum"`
	Text   string `xml:",chardata"`
	Len    string `xml:"len,attr"`
	Values string `xml:"values,attr"`
	API    string `xml:"api,attr"`
}

type enumGroup struct {
	Name   string      `xml:"name,attr"`
	Values []enumerant `xml:"enum"`
}

type enumerant struct {
	Name      string `xml:"name,attr"`
	Value     string `xml:"value,attr"`
	Bit       string `xml:"bitpos,attr"`
	Extends   string `xml:"extends,attr"`
	Offset    string `xml:"offset,attr"`
	Direction string `xml:"dir,attr"`
	Extension int    `xml:"extnumber,attr"`
	Alias     string `xml:"alias,attr"`
}

type command struct {
	Proto  declaration   `xml:"proto"`
	Params []declaration `xml:"param"`
	API    string        `xml:"api,attr"`
}

type feature struct {
	Name   string      `xml:"name,attr"`
	API    string      `xml:"api,attr"`
	Number string      `xml:"number,attr"`
	Enums  []enumerant `xml:"require>enum"`
}

// safetyCritical marks the entries of Vulkan SC, which share the file.
const safetyCritical = "vulkansc"

func readRegistry(path string) (*registry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w (Debian's libvulkan-dev carries vk.xml)", err)
	}
	r := new(registry)
	if err := xml.Unmarshal(data, r); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	foreign := func(d declaration) bool { return d.API == safetyCritical }
	for i := range r.Types {
		t := &r.Types[i]
		t.Name += t.NameAttr
		t.Members = slices.DeleteFunc(t.Members, foreign)
	}
	for i := range r.Commands {
		r.Commands[i].Params = slices.DeleteFunc(r.Commands[i].Params, foreign)
	}
	return r, nil
}

// enumerants returns the values of each enumeration, by its C name.
func (r *registry) enumerants() map[string][]enumerant {
	groups := map[string][]enumerant{}
	seen := map[string]bool{}
	add := func(group string, e enumerant) {
		if group != "" && e.Alias == "" && !seen[e.Name] {
			seen[e.Name] = true
			groups[group] = append(groups[group], e)
		}
	}
	for _, g := range r.Enums {
		for _, e := range g.Values {
			add(g.Name, e)
		}
	}
	for _, f := range slices.Concat(r.Features, r.Extensions) {
		core := strings.HasPrefix(f.Name, "VK_VERSION_")
		if !core && !slices.Contains(extensions, f.Name) {
			continue
		}
		for _, e := range f.Enums {
			if e.Extension == 0 {
				e.Extension, _ = strconv.Atoi(f.Number)
			}
			add(e.Extends, e)
		}
	}
	return groups
}

func (e enumerant) expression() string {
	switch {
	case e.Bit != "":
		return "1 << " + e.Bit
	case e.Offset != "":
		offset, _ := strconv.Atoi(e.Offset)
		return e.Direction + strconv.Itoa(1_000_000_000+(e.Extension-1)*1000+offset)
	}
	return e.Value
}

var arrayBound = regexp.MustCompile(`\[(\d+)\]`)

func (d declaration) pointers() int { return strings.Count(d.Text, "*") }

// title turns a C member's name into an exported Go one.
func title(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// constantName turns VK_SAMPLE_COUNT_4_BIT into SampleCount4.
func constantName(name string) string {
	var out strings.Builder
	for _, word := range strings.Split(name, "_")[1:] {
		switch {
		case word == "BIT":
		case word == "KHR" || word == "EXT" || strings.ContainsAny(word, "0123456789"):
			out.WriteString(word)
		default:
			out.WriteString(title(strings.ToLower(word)))
		}
	}
	return out.String()
}
