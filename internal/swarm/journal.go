package swarm

import "slices"

// journalTicks is how often the device's state is read back, and so about the most that the twin must do again.
const journalTicks = 30

// A journal is what the twin needs to take over from a device that fails: a state, and the batches since.
type journal struct {
	base    *State
	batches []*Batch
	// readings are states on their way back, oldest first. Each becomes the base, once it is too old to be held.
	readings []*reading
	owner    *reading // of base, or nil

	spareBatches  []*Batch
	spareReadings []*reading
}

// A reading is the state after some number of the journal's batches.
type reading struct {
	after int
	state State
	task  task
}

// add returns its copy of a batch. The first must have a Start.
func (j *journal) add(batch *Batch, r *remote) *Batch {
	if batch.Start != nil {
		j.base = batch.Start
	}
	j.trim()
	if len(j.readings) == 0 && len(j.batches) >= journalTicks {
		j.read(r)
	}
	own := reuse(&j.spareBatches)
	own.set(batch)
	j.batches = append(j.batches, own)
	return own
}

func reuse[T any](spares *[]*T) (value *T) {
	if last := len(*spares) - 1; last >= 0 {
		value, *spares = (*spares)[last], (*spares)[:last]
		return value
	}
	return new(T)
}

// read returns the reading of the state after the last batch, and starts it if there is none.
func (j *journal) read(r *remote) *reading {
	if count := len(j.readings); count > 0 && j.readings[count-1].after == len(j.batches) {
		return j.readings[count-1]
	}
	next := reuse(&j.spareReadings)
	if next.after = len(j.batches); next.task.work == nil {
		next.task.work = r.unlessBroken(func() error { return r.device.State(&next.state) })
	}
	j.readings = append(j.readings, next)
	r.start(&next.task)
	return next
}

// trim moves the base up to the readings that came before a result that has been taken, and so are whole.
func (j *journal) trim() {
	for len(j.readings) > 0 && j.readings[0].after+Latency <= len(j.batches) {
		if j.owner != nil {
			j.spareReadings = append(j.spareReadings, j.owner)
		}
		j.owner, j.base = j.readings[0], &j.readings[0].state
		done := j.owner.after
		j.spareBatches = append(j.spareBatches, j.batches[:done]...)
		j.batches, j.readings = slices.Delete(j.batches, 0, done), slices.Delete(j.readings, 0, 1)
		for _, later := range j.readings {
			later.after -= done
		}
	}
}

// replay runs the batches on the twin, and gives the flights and readings what the device owed them.
func (j *journal) replay(twin *Twin, flights []*flight) {
	var unwanted Result
	for i, batch := range j.batches {
		result := &unwanted
		if at := slices.IndexFunc(flights, func(f *flight) bool { return f.batch == batch }); at >= 0 {
			result, flights[at].task.err = &flights[at].result, nil
		}
		if i == 0 {
			batch.Start = j.base
		}
		twin.Run(batch, result, nil)
		for _, r := range j.readings {
			if r.after == i+1 {
				twin.State(&r.state)
				r.task.err = nil
			}
		}
	}
}
