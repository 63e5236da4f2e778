// Calls a Go solution. It shares the user's package, so every name here starts with tw.
package main

import (
	twbufio "bufio"
	twio "io"
	twos "os"
	twreflect "reflect"
	twstrconv "strconv"
	twtime "time"
)

var twRequest = twbufio.NewReader(twos.NewFile(4, "request"))
var twReply = twbufio.NewWriter(twos.NewFile(3, "reply"))

func twName(kind twreflect.Type) string {
	switch kind.Kind() {
	case twreflect.Uint8:
		return "byte"
	case twreflect.Int32:
		return "rune"
	case twreflect.Int, twreflect.Int8, twreflect.Int16, twreflect.Int64:
		return "int" + twstrconv.Itoa(kind.Bits())
	case twreflect.Uint, twreflect.Uint16, twreflect.Uint32, twreflect.Uint64:
		return "uint" + twstrconv.Itoa(kind.Bits())
	case twreflect.Float32, twreflect.Float64, twreflect.Bool, twreflect.String:
		return kind.Kind().String()
	case twreflect.Slice:
		return twName(kind.Elem()) + "[]"
	case twreflect.Array:
		return twName(kind.Elem()) + "[" + twstrconv.Itoa(kind.Len()) + "]"
	}
	return "?" + kind.String()
}

// The judge has checked that every value fits, so nothing that is read here can fail.
func twPayload() string {
	line, _ := twRequest.ReadString('\n')
	return line[2 : len(line)-1]
}

func twTake(place twreflect.Value) {
	payload := twPayload()
	switch {
	case place.CanInt():
		number, _ := twstrconv.ParseInt(payload, 10, 64)
		place.SetInt(number)
	case place.CanUint():
		number, _ := twstrconv.ParseUint(payload, 10, 64)
		place.SetUint(number)
	case place.CanFloat():
		number, _ := twstrconv.ParseFloat(payload, 64)
		place.SetFloat(number)
	case place.Kind() == twreflect.Bool:
		place.SetBool(payload == "1")
	case place.Kind() == twreflect.String:
		length, _ := twstrconv.Atoi(payload)
		bytes := make([]byte, length+1)
		twio.ReadFull(twRequest, bytes)
		place.SetString(string(bytes[:length]))
	default:
		length, _ := twstrconv.Atoi(payload)
		if place.Kind() == twreflect.Slice {
			place.Set(twreflect.MakeSlice(place.Type(), length, length))
		}
		for index := 0; index < length; index++ {
			twTake(place.Index(index))
		}
	}
}

func twLine(tag, payload string) {
	twReply.WriteString(tag + " " + payload + "\n")
}

func twPut(value twreflect.Value) {
	switch {
	case value.CanInt():
		twLine("i", twstrconv.FormatInt(value.Int(), 10))
	case value.CanUint():
		twLine("i", twstrconv.FormatUint(value.Uint(), 10))
	case value.CanFloat():
		twLine("f", twstrconv.FormatFloat(value.Float(), 'g', -1, value.Type().Bits()))
	case value.Kind() == twreflect.Bool && value.Bool():
		twLine("b", "1")
	case value.Kind() == twreflect.Bool:
		twLine("b", "0")
	case value.Kind() == twreflect.String:
		twLine("s", twstrconv.Itoa(value.Len())+"\n"+value.String())
	default:
		twLine("l", twstrconv.Itoa(value.Len()))
		for index := 0; index < value.Len(); index++ {
			twPut(value.Index(index))
		}
	}
}

func twDescribe(function twreflect.Type) {
	switch function.NumOut() {
	case 0:
		twReply.WriteString("void")
	case 1:
		twReply.WriteString(twName(function.Out(0)))
	default:
		twReply.WriteString("?several values")
	}
	for index := 0; index < function.NumIn(); index++ {
		twReply.WriteString("\n" + twName(function.In(index)))
	}
}

func twCall(function twreflect.Value) {
	twPayload()
	count, _ := twstrconv.Atoi(twPayload())
	arguments := make([]twreflect.Value, count)
	for index := range arguments {
		arguments[index] = twreflect.New(function.Type().In(index)).Elem()
		twTake(arguments[index])
	}
	invoke := function.Call
	if function.Type().IsVariadic() {
		invoke = function.CallSlice
	}
	started := twtime.Now()
	results := invoke(arguments)
	twLine("t", twstrconv.FormatInt(twtime.Since(started).Nanoseconds(), 10))
	twPut(results[0])
}

func main() {
	if twPayload() == "0" {
		twDescribe(twreflect.TypeOf(solution))
	} else {
		twCall(twreflect.ValueOf(solution))
	}
	twReply.Flush()
}
