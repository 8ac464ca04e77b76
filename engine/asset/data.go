package asset

// Data is a .json, .csv or .data file, byte for byte. It lets a game or a plugin
// have a format of its own. Bytes is shared, and must not be changed.
type Data struct{ Bytes []byte }
