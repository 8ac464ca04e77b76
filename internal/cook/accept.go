package cook

import "rengine/internal/assetid"

// Accept has the files with an extension pass through as they are, under that extension as their kind.
// One that a cooker reads is left to it.
func (f *Folder) Accept(extension string) {
	switch known := f.cookerFor(extension); {
	case known == nil:
		f.Add(Cooker{Kind: extension, Extensions: []string{extension}, Cook: func(job *Job) ([]byte, error) {
			return job.Data, f.clashes[assetid.Fold(job.Path)]
		}})
	case known.Kind != extension:
		f.log.Warn("a plugin's decoder is not used, since the engine reads such files itself", "extension", extension)
	}
}
