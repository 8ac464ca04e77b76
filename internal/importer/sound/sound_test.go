package sound

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rengine/internal/soundcodec"
	"rengine/internal/testenv"
	"rengine/internal/testsound"
)

const rate, length = 44100, 22050

var (
	left, right = testsound.Tone(rate, length, 440, 0.5), testsound.Tone(rate, length, 1000, 0.25)
	cd          = testsound.Format{Rate: rate, Bits: 16}
)

type warnings string

func (w *warnings) Warn(format string, args ...any) {
	*w += warnings(fmt.Sprintf(format, args...) + "\n")
}

func read(t *testing.T, data []byte) (soundcodec.PCM, string) {
	t.Helper()
	var said warnings
	pcm, err := Import(data, &said)
	if err != nil {
		t.Fatal(err)
	}
	return pcm, string(said)
}

func wantSound(t *testing.T, data []byte, snr float64, channels ...[]float32) {
	t.Helper()
	pcm, said := read(t, data)
	if said != "" || pcm.Rate != rate || len(pcm.Channels) != len(channels) || pcm.Len() != len(channels[0]) {
		t.Fatalf("got %d channels of %d samples at %d Hz, and the warnings %q", len(pcm.Channels), pcm.Len(), pcm.Rate, said)
	}
	if got := testsound.SNR(slices.Concat(channels...), slices.Concat(pcm.Channels...)); got < snr {
		t.Errorf("it agrees to %.1f dB, want %v", got, snr)
	}
}

// encoded runs a format's own encoder on a WAV file.
func encoded(t testing.TB, wav []byte, command string) []byte {
	t.Helper()
	dir, words := t.TempDir(), strings.Fields(command)
	if err := os.WriteFile(filepath.Join(dir, "in.wav"), wav, 0o644); err != nil {
		t.Fatal(err)
	}
	run := exec.Command(testenv.Program(t, words[0]), words[1:]...)
	run.Dir = dir
	if output, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	data, err := os.ReadFile(filepath.Join(dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

var encoders = map[string]string{"FLAC": "flac --no-padding in.wav -o out", "MP3": "lame -b 192 in.wav out", "Ogg": "oggenc -q 7 in.wav -o out"}

func TestEveryKindOfWAV(t *testing.T) {
	for _, format := range []testsound.Format{{Bits: 8}, {Bits: 16}, {Bits: 24}, {Bits: 32}, {Bits: 32, Float: true}, {Bits: 64, Float: true}} {
		for _, format.Extensible = range []bool{false, true} {
			format.Rate = rate
			t.Run(fmt.Sprint(format), func(t *testing.T) {
				wantSound(t, testsound.WAV(format, left, right), min(6*float64(format.Bits)-9, 130), left, right)
			})
		}
	}
}

func TestOddButGoodWAVs(t *testing.T) {
	plain := testsound.WAV(cd, left)
	head, format, samples := plain[:12], plain[12:36], plain[36:]
	for name, data := range map[string][]byte{
		"a chunk of odd size": slices.Concat(head, format, []byte("LIST\x03\x00\x00\x00abc\x00"), samples),
		"data before fmt":     slices.Concat(head, samples, format),
		"written to a pipe":   slices.Concat(head, format, []byte("data\xff\xff\xff\xff"), samples[8:]),
		"never closed":        slices.Concat([]byte("RIFF\x24\x00\x00\x00WAVE"), format, []byte("data\x00\x00\x00\x00"), samples[8:]),
		"tags at both ends":   slices.Concat([]byte("ID3\x04\x00\x00\x00\x00\x00\x02ab"), plain, []byte("TAGloud noise")),
		"two equal channels":  testsound.WAV(cd, left, left),
	} {
		t.Run(name, func(t *testing.T) { wantSound(t, data, 85, left) })
	}
}

// That the lengths are exact is what lets such a file loop.
func TestFilesFromTheirOwnEncodersKeepEverySample(t *testing.T) {
	for command, snr := range map[string]float64{
		encoders["FLAC"]: 85, encoders["MP3"]: 25, encoders["Ogg"]: 25, "lame -V 2 --add-id3v2 --tt Title in.wav out": 25,
	} {
		t.Run(command, func(t *testing.T) {
			wantSound(t, encoded(t, testsound.WAV(cd, left, right), command), snr, left, right)
			wantSound(t, encoded(t, testsound.WAV(testsound.Format{Rate: rate, Bits: 24}, left), command), snr, left)
		})
	}
}

func TestHalfRateMP3(t *testing.T) {
	tone := testsound.Tone(22050, 11025, 440, 0.5)
	pcm, said := read(t, encoded(t, testsound.WAV(testsound.Format{Rate: 22050, Bits: 16}, tone), "lame -b 64 in.wav out"))
	if pcm.Rate != 22050 || pcm.Len() != len(tone) || said != "" || testsound.SNR(tone, pcm.Channels[0]) < 20 {
		t.Errorf("got %d samples at %d Hz, and %q", pcm.Len(), pcm.Rate, said)
	}
}

func TestSurroundIsMixedDownBySpeaker(t *testing.T) {
	var channels [][]float32
	for speaker := range 6 { // left, right, centre, subwoofer, back left, back right
		channels = append(channels, testsound.Tone(rate, length, float64(100*(speaker+1)), 0.2))
	}
	wav := testsound.WAV(cd, channels...)
	for name, data := range map[string][]byte{"WAV": wav, "Ogg": encoded(t, wav, encoders["Ogg"])} {
		pcm, said := read(t, data)
		for speaker, want := range []float64{0.2, 0, 0.141, 0, 0.141, 0} {
			if got, _ := testsound.Fit(pcm.Channels[0], rate, float64(100*(speaker+1))); math.Abs(got-want) > 0.01 || !strings.Contains(said, "stereo") {
				t.Errorf("%s: speaker %d is at %.3f on the left, want %v; warned %q", name, speaker, got, want, said)
			}
		}
	}
}

func TestHighRatesComeDownWithoutAliases(t *testing.T) {
	const high = 88200
	samples := testsound.Tone(high, high/5, 15000, 0.4)
	for i, inaudible := range testsound.Tone(high, len(samples), 30000, 0.4) {
		samples[i] += inaudible
	}
	pcm, _ := read(t, testsound.WAV(testsound.Format{Rate: high, Bits: 24}, samples))
	level, purity := testsound.Fit(pcm.Channels[0][2400:7200], 48000, 15000)
	if pcm.Rate != 48000 || pcm.Len() != 9600 || math.Abs(level-0.4) > 0.001 || purity < 80 {
		t.Errorf("got %d samples at %d Hz, at a level of %v and %.0f dB pure", pcm.Len(), pcm.Rate, level, purity)
	}
}

func TestDamagedFileGivesAMessageAndNoNoise(t *testing.T) {
	tone := testsound.Tone(rate, 3*rate, 440, 0.25)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range tone { // without some hiss, all of it would fit one Ogg page
		tone[i] += 0.01 * (random.Float32() - 0.5)
	}
	files := map[string][]byte{"WAV": testsound.WAV(cd, tone)}
	for name, command := range encoders {
		files[name] = encoded(t, files["WAV"], command)
	}
	for name, whole := range files {
		var variants [][]byte
		for _, size := range []int{1, 5, 20, 43, 100, len(whole) / 3, len(whole) * 3 / 4, len(whole) - 3} {
			variants = append(variants, whole[:size])
		}
		if name != "WAV" { // which has no way to tell
			overwritten := slices.Clone(whole)
			_, _ = rand.NewChaCha8([32]byte{}).Read(overwritten[len(whole)*3/5:][:1500])
			variants = append(variants, overwritten)
		}
		kept := 0
		for _, data := range variants {
			var said warnings
			pcm, err := Import(data, &said)
			if err != nil {
				continue
			}
			got := pcm.Channels[0]
			if kept++; said == "" || got[len(got)-1] != 0 {
				t.Errorf("%s of %d bytes: warned %q, and ends at %v", name, len(data), said, got[len(got)-1])
			}
			if end := max(len(got)-rate/100, 0); end > 0 && testsound.SNR(tone[:end], got[:end]) < 20 || testsound.Peak(got) > 0.3 {
				t.Errorf("%s of %d bytes: what is kept is not the sound", name, len(data))
			}
		}
		if kept < 2 {
			t.Errorf("%s: only %d of the damaged files play at all", name, kept)
		}
	}
}

func TestAWAVWhoseLineEndingsWereConvertedIsRefused(t *testing.T) {
	random, hiss := rand.New(rand.NewPCG(1, 2)), make([]float32, 5*rate)
	for i := range hiss {
		hiss[i] = 0.3 * (random.Float32() - 0.5)
	}
	whole := string(testsound.WAV(cd, hiss))
	for name, conversion := range map[string]*strings.Replacer{
		"each LF":   strings.NewReplacer("\n", "\r\n"),
		"a lone LF": strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n"),
		"each CRLF": strings.NewReplacer("\r\n", "\n"),
	} {
		if _, err := Import([]byte(conversion.Replace(whole)), new(warnings)); err == nil || !strings.Contains(err.Error(), "line endings") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, said := read(t, []byte(whole[:len(whole)-10])); !strings.Contains(said, cutShort) {
		t.Errorf("a file that is only cut short gives the warning %q", said)
	}
	wantSound(t, append(testsound.WAV(cd, left), "\r\n"...), 85, left)
}

func TestRefusalsNameTheirCause(t *testing.T) {
	patched := func(at int, with ...byte) []byte {
		data := testsound.WAV(cd, left)
		copy(data[at:], with)
		return data
	}
	random := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(random)
	floats := testsound.Format{Rate: rate, Bits: 32, Float: true}
	for want, data := range map[string][]byte{
		"holds no sound":        nil,
		"not a WAV, MP3":        random,
		"git lfs pull":          []byte("version https://git-lfs.github.com/spec/v1\n"),
		`kind "WEBP"`:           patched(8, []byte("WEBP")...),
		"IMA ADPCM":             patched(20, 0x11),
		"0 channels":            patched(22, 0),
		"0 samples a second":    patched(24, 0, 0),
		"do not take 2 bytes":   patched(34, 24),
		"no samples":            testsound.WAV(cd, nil),
		"far past full scale":   testsound.WAV(floats, testsound.Tone(rate, 999, 440, 32767)),
		"Opus":                  []byte("OggS........................OpusHead"),
		"longer than 30":        slices.Concat([]byte("fLaC\x80\x00\x00\x22\x10\x00\x10\x00\x00\x00\x00\x00\x00\x00\x0a\xc4\x42\xff\xff\xff\xff\xff"), make([]byte, 16)),
		"at 16 kHz or more":     encoded(t, testsound.WAV(cd, left), "lame --resample 8 in.wav out"),
		"lacks its fmt or data": patched(36, 'x'),
	} {
		if _, err := Import(data, new(warnings)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	stray := slices.Clone(left)
	stray[7] = float32(math.NaN())
	if pcm, said := read(t, testsound.WAV(floats, stray)); pcm.Channels[0][7] != 0 || !strings.Contains(said, "silenced") {
		t.Errorf("a NaN becomes %v, with the warning %q", pcm.Channels[0][7], said)
	}
}

func FuzzImport(f *testing.F) {
	wav := testsound.WAV(cd, left[:300], right[:300])
	f.Add(wav)
	for _, command := range encoders {
		f.Add(encoded(f, wav, command))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var said warnings
		pcm, err := Import(data, &said)
		// A fault is caught for the libraries' sake, and our own WAV reader must have none.
		if text := fmt.Sprint(err, said); bytes.HasPrefix(data, []byte("RIFF")) && strings.Contains(text, "runtime error") {
			t.Fatal(text)
		}
		if err == nil {
			if _, err := soundcodec.Encode(pcm); err != nil {
				t.Fatal(err)
			}
		}
	})
}
