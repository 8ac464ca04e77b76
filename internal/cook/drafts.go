package cook

// A draft is a file's content as an editor has it, and has not saved.
type draft struct {
	data []byte
	hash uint64
}

// SetDrafts has the folder serve these contents, by path, in place of files that exist on disk.
// It replaces the drafts from before, and keeps the slices.
func (f *Folder) SetDrafts(contents map[string][]byte) {
	drafts := make(map[string]draft, len(contents))
	for file, data := range contents {
		drafts[file] = draft{data, contentHash(data)}
	}
	f.mutex.Lock()
	f.drafts = drafts
	f.mutex.Unlock()
	f.markChanged(func(s served) bool { return !f.fresh(s.inputs) })
}

func (f *Folder) draft(file string) (draft, bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	d, ok := f.drafts[file]
	return d, ok
}

func (f *Folder) hashOf(file string) uint64 {
	if d, ok := f.draft(file); ok {
		return d.hash
	}
	return f.stamps.of(file, f.onDisk(file)).Hash
}

// Job returns a job of no file, through which a tool finds and reads files as a cooker does.
func (f *Folder) Job() *Job { return &Job{folder: f, seen: map[string]bool{}} }
