package shipping

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"strings"
	"time"
)

// Format is a kind of archive, by its extension without the dot.
type Format string

// The formats.
const (
	Zip   Format = "zip"
	TarGz Format = "tar.gz"
)

// FormatOf returns the format that a file's name asks for, or "".
func FormatOf(name string) Format {
	switch name = strings.ToLower(name); {
	case strings.HasSuffix(name, ".zip"):
		return Zip
	case strings.HasSuffix(name, ".tar.gz"), strings.HasSuffix(name, ".tgz"):
		return TarGz
	}
	return ""
}

// File is one member of an archive.
type File struct {
	Name string
	Data []byte
	Mode fs.FileMode
}

// archiveComment marks our archives, which a later build may replace.
const archiveComment = "built by rengine"

// archiveTime stands for every file's time, so that archives repeat. Zip counts from 1980.
var archiveTime = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// Archive returns files in the format. The same files give the same bytes.
func (f Format) Archive(files ...File) ([]byte, error) {
	var out bytes.Buffer
	write := writeTarGz
	if f == Zip {
		write = writeZip
	}
	err := write(&out, files)
	return out.Bytes(), err
}

// IsOwnArchive reports whether a file is one that Archive made.
func IsOwnArchive(file fs.File, path string) bool {
	if packed, err := gzip.NewReader(file); err == nil {
		return packed.Comment == archiveComment
	}
	packed, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer packed.Close()
	return packed.Comment == archiveComment
}

func writeZip(out *bytes.Buffer, files []File) error {
	archive := zip.NewWriter(out)
	for _, file := range files {
		header := &zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: archiveTime}
		header.SetMode(file.Mode)
		member, err := archive.CreateHeader(header)
		if err == nil {
			_, err = member.Write(file.Data)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(archiveComment), archive.Close())
}

func writeTarGz(out *bytes.Buffer, files []File) error {
	packed := gzip.NewWriter(out)
	packed.Comment = archiveComment
	archive := tar.NewWriter(packed)
	for _, file := range files {
		err := archive.WriteHeader(&tar.Header{Name: file.Name, Size: int64(len(file.Data)), Mode: int64(file.Mode), ModTime: archiveTime})
		if err == nil {
			_, err = archive.Write(file.Data)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), packed.Close())
}
