package scenes

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

func checkSyntax(file string, text []byte) error {
	if valid, _, err := transform.Bytes(encoding.UTF8Validator, text); err != nil {
		return errorAt(file, text, len(valid), errors.New("this character is not in UTF-8; save the file again as UTF-8"))
	}
	if json.Valid(text) {
		return nil
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return &Error{File: file, Cause: errors.New("the file is empty")}
	}
	// The space makes an early end the only error whose offset is past the text.
	syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(append(slices.Clip(text), ' '), new(json.RawMessage)))
	offset := int(syntax.Offset) - 1
	return errorAt(file, text, offset, errors.New(explainSyntax(syntax, text[:offset], text[offset:])))
}

// explainSyntax names the slips that people make when they write JSON by hand.
func explainSyntax(syntax *json.SyntaxError, before, rest []byte) string {
	first, _ := utf8.DecodeRune(rest)
	switch {
	case len(rest) == 0:
		return "the file ends too soon; it is cut short, or lacks a closing bracket"
	case strings.Contains(syntax.Error(), "max depth"):
		return "brackets are nested far too deep for a scene"
	case strings.ContainsRune("]}", first) && bytes.HasSuffix(bytes.TrimSpace(before), []byte(",")):
		return fmt.Sprintf("JSON allows no comma before %c; remove it", first)
	case first == '`':
		return "this is Markdown's mark around code; remove these lines, and keep what is between them"
	case bytes.HasPrefix(rest, []byte("NaN")) || bytes.HasPrefix(rest, []byte("Inf")):
		return "JSON has no NaN or Infinity; give an ordinary number"
	case strings.ContainsRune("/#", first):
		return "JSON has no comments; remove this one"
	case strings.ContainsRune("'‘’“”„", first):
		return fmt.Sprintf(`JSON needs straight double quotes (") in place of %c`, first)
	case first >= utf8.RuneSelf:
		return fmt.Sprintf("this is not JSON: the character %#U cannot stand here", first)
	}
	return "this is not JSON: " + syntax.Error()
}
