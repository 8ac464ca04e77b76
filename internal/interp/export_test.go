package interp

// Runner runs many programs, reading the packages that they import only once.
type Runner struct{ pipeline *pipeline }

func NewRunner(config Config) Runner { return Runner{newPipeline(config, ".")} }

func (r Runner) Run(path string) error { return r.pipeline.runMain(path, nil) }
