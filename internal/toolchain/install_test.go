package toolchain

import "testing"

func TestTheInstallCommandFitsTheSystem(t *testing.T) {
	names := packages{apt: "a", dnf: "d", pacman: "p", brew: "b"}
	for _, test := range []struct {
		system, release string
		root            bool
		want            string
	}{
		{"linux", "ID=debian\n", true, "apt-get install a"},
		{"linux", "ID=pop\nID_LIKE=\"ubuntu debian\"\n", false, "sudo apt-get install a"},
		{"linux", "VERSION_ID=9\nID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"", false, "sudo dnf install d"},
		{"linux", "ID=arch\n", false, "sudo pacman -S p"},
		{"linux", "ID=nixos\n", false, "your package manager; Debian calls it a"},
		{"darwin", "", false, "brew install b"},
		{"windows", "", false, ""},
	} {
		if got := names.command(test.system, test.release, test.root); got != test.want {
			t.Errorf("%s %q: got %q, want %q", test.system, test.release, got, test.want)
		}
	}
}
