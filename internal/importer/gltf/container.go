package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"regexp"
	"strings"

	"rengine/internal/importer/intake"
)

const maxDepth = 200

func (im *importer) parse(data []byte) (err error) {
	if err := intake.CheckPointer(data); err != nil {
		return err
	}
	if bytes.HasPrefix(data, []byte("glTF")) {
		if data, im.binary, err = splitBinary(data); err != nil {
			return err
		}
	}
	text := intake.Text(data)
	if trimmed := bytes.TrimSpace(text); len(trimmed) == 0 {
		return errors.New("the file is empty")
	} else if trimmed[0] != '{' {
		return errors.New("this is not a glTF file: it begins with neither a JSON object nor the header of a .glb")
	}
	if err := im.weigh(text); err != nil {
		return err
	}
	return explainJSON(text, json.Unmarshal(text, &im.doc))
}

func splitBinary(data []byte) (text, binaryChunk []byte, err error) {
	const headerSize, chunkHeaderSize = 12, 8
	if len(data) < headerSize {
		return nil, nil, errors.New("the .glb header is cut short")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, wrongVersion(fmt.Sprint(version))
	}
	length := int(binary.LittleEndian.Uint32(data[8:]))
	if length > len(data) || length < headerSize {
		return nil, nil, fmt.Errorf("the .glb is cut short or damaged: its header gives %d bytes, and the file has %d", length, len(data))
	}
	for rest, index := data[headerSize:length], 0; len(rest) > 0; index++ {
		if len(rest) < chunkHeaderSize || int(binary.LittleEndian.Uint32(rest)) > len(rest)-chunkHeaderSize {
			return nil, nil, fmt.Errorf("chunk %d of the .glb runs past the end of the file", index)
		}
		end := chunkHeaderSize + int(binary.LittleEndian.Uint32(rest))
		switch kind := string(rest[4:8]); {
		case index == 0 && kind == "JSON":
			text = rest[chunkHeaderSize:end]
		case kind == "BIN\x00" && binaryChunk == nil:
			binaryChunk = rest[chunkHeaderSize:end]
		}
		rest = rest[end:]
	}
	if text == nil {
		return nil, nil, errors.New("the first chunk of the .glb is not its JSON")
	}
	return text, binaryChunk, nil
}

// weigh accounts for the memory that decoding will take, at the most, before any is taken.
func (im *importer) weigh(text []byte) error {
	const bytesPerValue, bytesPerObject = 64, 512
	objects, values, depth := 0, 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			if depth++; depth > maxDepth {
				return fmt.Errorf("%s: the JSON is nested deeper than the limit of %d", place(text, i), maxDepth)
			}
			objects++
		case '}', ']':
			depth--
		case ',':
			// Decoding grows an array of structs by one for any value, even one of the wrong type.
			if depth == 2 {
				objects++
			}
			values++
		}
	}
	if err := im.Spend(objects, bytesPerObject); err != nil {
		return err
	}
	return im.Spend(values, bytesPerValue)
}

func place(text []byte, offset int) string {
	before := text[:max(0, min(offset, len(text)))]
	return fmt.Sprintf("line %d, column %d", 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n'))
}

func explainJSON(text []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(syntax.Error(), "unexpected end") {
			return fmt.Errorf("%s: the JSON is cut short", place(text, len(text)))
		}
		return fmt.Errorf("%s: %w", place(text, int(syntax.Offset)-1), err)
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	var about struct{ Asset struct{ Version any } } // version 1 has objects where 2 has arrays
	if json.Unmarshal(text, &about) == nil && strings.HasPrefix(fmt.Sprint(about.Asset.Version), "1") {
		return wrongVersion("1.0")
	}
	names := strings.Split(wrong.Field, ".")
	for i, name := range names {
		if name != "" && !strings.Contains(name, "_") {
			names[i] = strings.ToLower(name[:1]) + name[1:]
		}
	}
	want := map[reflect.Kind]string{
		reflect.Int: "a whole number", reflect.Float32: "a number that fits 32 bits", reflect.String: "text",
		reflect.Bool: "true or false", reflect.Slice: "an array", reflect.Struct: "an object", reflect.Map: "an object",
	}[wrong.Type.Kind()]
	err = fmt.Errorf("%s must be %s, not %s", strings.Join(names, "."), want, brief(wrong.Value))
	if wrong.Offset > 0 {
		err = fmt.Errorf("%s: %w", place(text, int(wrong.Offset)-1), err)
	}
	return err
}

var scheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]+:`)

// open returns the content of a data URI, or else where the file is that a URI names.
func (im *importer) open(uri string) (data []byte, found string, err error) {
	uri = strings.TrimSpace(uri)
	if len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") {
		data, err = decodeData(uri[5:])
		return data, "", err
	}
	if scheme.MatchString(uri) {
		return nil, "", fmt.Errorf("the URI %s is outside the project; only relative paths and data: URIs are read", brief(uri))
	}
	if len(uri) > 4096 {
		return nil, "", fmt.Errorf("the URI %s is too long for a path", brief(uri))
	}
	decoded, err := url.PathUnescape(uri)
	if err != nil {
		decoded = uri
	}
	if found, err = im.Beside(im.Path, decoded); err != nil && decoded != uri {
		if literal, literalErr := im.Beside(im.Path, uri); literalErr == nil {
			return nil, literal, nil // the exporter did not escape a % in the name
		}
	}
	return nil, found, err
}

func decodeData(uri string) ([]byte, error) {
	header, payload, ok := strings.Cut(uri, ",")
	if !ok {
		return nil, errors.New("the data: URI has no comma before its data")
	}
	payload, err := url.PathUnescape(payload)
	data := []byte(nil)
	if err == nil && strings.HasSuffix(strings.ToLower(header), ";base64") {
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "="))
	} else {
		data = []byte(payload)
	}
	if err != nil {
		return nil, fmt.Errorf("the data: URI is damaged: %w", err)
	}
	return data, nil
}

func (im *importer) buffer(index integer) ([]byte, error) {
	b, err := item("buffers", im.doc.Buffers, index)
	if err != nil {
		return nil, err
	}
	if im.buffers[index] == nil {
		if im.buffers[index], err = im.readBuffer(index, b); err != nil {
			return nil, fmt.Errorf("buffers[%d]: %w", index, err)
		}
	}
	return im.buffers[index], nil
}

func (im *importer) readBuffer(index integer, b *buffer) (data []byte, err error) {
	source := "its data"
	switch {
	case b.URI != "":
		var found string
		if data, found, err = im.open(b.URI); found != "" {
			source = found
			data, err = im.Read(found)
		}
	case index == 0 && im.binary != nil:
		data = im.binary
	default:
		err = errors.New("it has no uri, and the file has no binary chunk for it")
	}
	if err != nil {
		return nil, err
	}
	if b.ByteLength < 1 || int(b.ByteLength) > len(data) {
		return nil, fmt.Errorf("byteLength is %d, but %s has %d bytes", b.ByteLength, source, len(data))
	}
	return data[:b.ByteLength], nil
}

func (im *importer) view(index integer) (data []byte, stride int, err error) {
	v, err := item("bufferViews", im.doc.BufferViews, index)
	if err == nil {
		data, err = im.buffer(v.Buffer)
	}
	switch {
	case err != nil:
		return nil, 0, err
	case v.ByteOffset < 0 || v.ByteLength < 0 || int(v.ByteOffset+v.ByteLength) > len(data):
		return nil, 0, fmt.Errorf("bufferViews[%d]: %d bytes from offset %d do not fit in buffers[%d], which has %d",
			index, v.ByteLength, v.ByteOffset, v.Buffer, len(data))
	case v.ByteStride < 0 || v.ByteStride > 252:
		return nil, 0, fmt.Errorf("bufferViews[%d]: byteStride is %d, and must be from 4 to 252", index, v.ByteStride)
	}
	return data[v.ByteOffset:][:v.ByteLength], int(v.ByteStride), nil
}
