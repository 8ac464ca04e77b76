package network

import (
	"fmt"
	"io"
	"runtime/metrics"

	"rengine/plugins/net"
	"rengine/plugins/net/transport"
)

// writeMetrics writes Prometheus's text format. Its client library would add megabytes to every networked game for these few lines.
func writeMetrics(w io.Writer, now figures) {
	describe := func(name, kind, help string) {
		fmt.Fprintf(w, "# HELP rengine_%[1]s %[3]s\n# TYPE rengine_%[1]s %[2]s\n", name, kind, help)
	}
	gauge := func(name, help string, value float64) {
		describe(name, "gauge", help)
		fmt.Fprintf(w, "rengine_%s %g\n", name, value)
	}
	counter := func(name, help string, value float64) {
		describe(name+"_total", "counter", help)
		fmt.Fprintf(w, "rengine_%s_total %g\n", name, value)
	}
	stats, draining, heap := now.session.Stats, 0.0, []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	if metrics.Read(heap); now.session.State == net.Draining {
		draining = 1
	}
	gauge("players", "Players who are connected.", float64(stats.Players))
	gauge("spectators", "Spectators who are connected.", float64(stats.Spectators))
	gauge("draining", "1 once the server takes no new players.", draining)
	gauge("entities", "Replicated entities in the last snapshot.", float64(stats.Entities))
	gauge("deferred_entities", "Entities that waited for bandwidth in the last snapshot, over all clients.", float64(stats.Deferred))
	gauge("longest_round_trip_seconds", "The longest round trip to a client.", stats.RoundTrip.Seconds())
	gauge("heap_bytes", "Memory in Go's objects.", float64(heap[0].Value.Uint64()))
	counter("ticks", "Ticks that have run.", float64(now.ticks))
	counter("tick_seconds", "Time spent in ticks, the network's work included.", now.busy.Seconds())
	counter("sent_bytes", "Bytes sent to clients, with headers.", float64(stats.BytesSent))
	counter("received_bytes", "Bytes received from clients, with headers.", float64(stats.BytesReceived))
	counter("sent_packets", "Packets sent to clients.", float64(stats.PacketsSent))
	counter("lost_packets", "Packets to clients that were lost.", float64(stats.PacketsLost))
	counter("inputs", "Ticks that a player's input was due for.", float64(stats.Inputs))
	counter("late_inputs", "Ticks for which a player's input had not arrived.", float64(stats.LateInputs))
	counter("refused_inputs", "Input values that were refused.", float64(stats.RefusedInputs))
	counter("desyncs", "Desyncs that clients reported.", float64(stats.Desyncs))
	describe("ended_connections_total", "counter", "Connections that ended or were refused.")
	for reason, count := range stats.Ended {
		fmt.Fprintf(w, "rengine_ended_connections_total{reason=%q} %d\n", transport.Reason(reason), count)
	}
}
