package soundcodec

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"
	"pgregory.net/rapid"

	"rengine/internal/testsound"
	"rengine/internal/wire"
)

const rate = 44100

func cook(t interface{ Fatal(...any) }, channels ...[]float32) (*Sound, []byte) {
	data, err := Encode(PCM{rate, channels})
	if err != nil {
		t.Fatal(err)
	}
	sound, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return sound, data
}

func hiss(length int, level float64) []float32 {
	random, samples := rand.New(rand.NewPCG(1, 2)), make([]float32, length)
	for i := range samples {
		samples[i] = float32(level * random.NormFloat64())
	}
	return samples
}

// band is plucked notes with twelve overtones, spread across the stereo field, and a drum.
func band(seconds int) [][]float32 {
	left, right, drum := make([]float32, seconds*rate), make([]float32, seconds*rate), hiss(rate/4, 0.1)
	for beat := range 4 * seconds {
		hertz, pan := 110*math.Exp2(float64(beat*7%24)/12), float32(0.3+0.1*float64(beat%5))
		for i := range min(rate, len(left)-beat*rate/4) {
			time, sample := float64(i)/rate, float32(0)
			for overtone := 1.0; overtone <= 12; overtone++ {
				sample += float32(0.25 / overtone * math.Sin(2*math.Pi*hertz*overtone*time) * math.Exp(-time*(5+overtone)))
			}
			if i < len(drum) && beat%2 == 1 {
				sample += drum[i] * float32(math.Exp(-30*time))
			}
			left[beat*rate/4+i] += sample * (1 - pan)
			right[beat*rate/4+i] += sample * pan
		}
	}
	return [][]float32{left, right}
}

func TestTransformIsTheDCTOfItsDefinition(t *testing.T) {
	in := hiss(Block, 1)
	got, want := [Block]float32(in), make([]float32, Block)
	tables().dct(&got)
	for k := range want {
		for n, x := range in {
			want[k] += x * float32(math.Sqrt(2.0/Block)*math.Cos(math.Pi/Block*(float64(n)+0.5)*(float64(k)+0.5)))
		}
	}
	if snr := testsound.SNR(want, got[:]); snr < 110 {
		t.Errorf("they agree to %.0f dB", snr)
	}
}

func TestQualityAndSize(t *testing.T) {
	for _, c := range []struct {
		name            string
		channels        [][]float32
		snr, compaction float64
	}{
		{"tone", [][]float32{testsound.Tone(rate, rate, 1000, 0.5)}, 40, 15},
		{"quiet tone", [][]float32{testsound.Tone(rate, rate, 1000, 0.005)}, 40, 15},
		{"band", band(2), 35, 6.5},
		{"hiss", [][]float32{hiss(rate, 0.2)}, 18, 3.5},
	} {
		sound, data := cook(t, c.channels...)
		snr := testsound.SNR(slices.Concat(c.channels...), slices.Concat(sound.Decode().Channels...))
		compaction := float64(2*sound.Length*sound.Channels) / float64(len(data))
		t.Logf("%s: %.1f dB, %.1f times smaller than 16 bits", c.name, snr, compaction)
		if snr < c.snr || compaction < c.compaction {
			t.Errorf("%s: want at least %v dB and %v times", c.name, c.snr, c.compaction)
		}
	}
}

func TestSuddenSoundIsNotHeardComing(t *testing.T) {
	const onset = 10*Block + 400
	sound, _ := cook(t, append(make([]float32, onset), hiss(2000, 0.25)...))
	if early := testsound.Peak(sound.Decode().Channels[0][:onset]); early > 0.25/25 {
		t.Errorf("before the sound there is noise at %v", early)
	}
}

func TestLoopIsCleanAtItsSeam(t *testing.T) {
	tone := testsound.Tone(rate, 4410, 500, 0.5)
	tone = append(tone[22:], tone[:22]...) // it begins and ends on a crest
	sound, _ := cook(t, tone)
	got := sound.Decode().Channels[0]
	if snr := testsound.SNR(slices.Concat(tone[4210:], tone[:200]), slices.Concat(got[4210:], got[:200])); snr < 40 {
		t.Errorf("the seam has %.1f dB", snr)
	}
}

func TestAnyBlockDecodesAlikeInAnyOrder(t *testing.T) {
	music := band(1)
	rapid.Check(t, func(t *rapid.T) {
		length := rapid.IntRange(1, 5*Block).Draw(t, "length")
		sound, _ := cook(t, [][]float32{music[0][:length], music[1][:length]}[:rapid.IntRange(1, 2).Draw(t, "channels")]...)
		whole, decoder := sound.Decode(), new(Decoder)
		if whole.Len() != length {
			t.Fatalf("%d samples came back", whole.Len())
		}
		for _, index := range rapid.SliceOf(rapid.IntRange(0, (length-1)/Block)).Draw(t, "blocks") {
			for c, channel := range whole.Channels {
				want := channel[index*Block : min(length, (index+1)*Block)]
				if !slices.Equal(decoder.Block(sound, index)[c][:len(want)], want) {
					t.Fatalf("block %d differs", index)
				}
			}
		}
	})
}

func TestDamageIsRefused(t *testing.T) {
	_, data := cook(t, hiss(600, 0.1))
	for i := range data {
		changed := slices.Clone(data)
		changed[i] ^= 0x10
		for _, bad := range [][]byte{changed, data[:i]} {
			if _, err := Parse(bad); err == nil {
				t.Fatalf("damage at byte %d goes unseen", i)
			}
		}
	}
	data[4] = 9
	if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), "version 9") {
		t.Errorf("a newer version gives %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	_, data := cook(f, hiss(600, 0.1), hiss(600, 0.2))
	f.Add(data[:len(data)-8])
	f.Fuzz(func(t *testing.T, body []byte) {
		sound, err := Parse(wire.AppendUint64(slices.Clone(body), xxh3.Hash(body)))
		if err != nil {
			return
		}
		for _, channel := range sound.Decode().Channels {
			if peak := testsound.Peak(channel); !(peak <= 3*MaxLevel) {
				t.Fatalf("a sample is %v", peak)
			}
		}
	})
}

// Stereo music at 44.1 kHz, against the time that it takes to play.
func BenchmarkCodec(b *testing.B) {
	const seconds = 4
	music := band(seconds)
	sound, data := cook(b, music...)
	for name, work := range map[string]func(){"encode": func() { cook(b, music...) }, "decode": func() { sound.Decode() }} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(b.N)*seconds/b.Elapsed().Seconds(), "x-real-time")
			b.ReportMetric(float64(len(data))*8/1000/seconds, "kbit/s")
			b.ReportMetric(testsound.SNR(slices.Concat(music...), slices.Concat(sound.Decode().Channels...)), "dB")
		})
	}
}
