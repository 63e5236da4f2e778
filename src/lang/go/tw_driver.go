// Calls the Go functions in twEntries, which the judge appends with twVariables. With several, the
// first is a constructor and the others are methods. It shares the user's package, so every name
// starts with tw.
package main

import (
	twbufio "bufio"
	twio "io"
	twos "os"
	twreflect "reflect"
	twstrconv "strconv"
	twtime "time"
)

var twRequest = twbufio.NewReader(twOpen("TW_REQUEST", twos.O_RDONLY))
var twReply = twbufio.NewWriter(twOpen("TW_REPLY", twos.O_WRONLY|twos.O_APPEND))

// What the constructor made.
var twObject twreflect.Value

func twOpen(variable string, mode int) *twos.File {
	file, _ := twos.OpenFile(twos.Getenv(variable), mode, 0)
	return file
}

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
	case twreflect.Pointer:
		if twIsNode(kind) {
			return "node"
		}
		return twName(kind.Elem()) + "?"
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

func twNumber() int {
	number, _ := twstrconv.Atoi(twPayload())
	return number
}

func twTake(place twreflect.Value) {
	if tag, _ := twRequest.Peek(1); tag[0] == 'n' {
		twPayload()
		return
	} else if tag[0] == 'g' {
		place.Set(twTakeNode(place.Type()))
		return
	} else if place.Kind() == twreflect.Pointer {
		place.Set(twreflect.New(place.Type().Elem()))
		place = place.Elem()
	}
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
	case !value.IsValid():
		twLine("n", "0")
	case twIsNode(value.Type()) && !value.IsNil():
		twPutNode(value)
	case value.Kind() == twreflect.Pointer:
		twPut(value.Elem())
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

func twIsConstructor(entry int) bool {
	return entry == 0 && len(twEntries) > 1
}

// A method's first parameter is its object.
func twFirstInput(entry int) int {
	if entry > 0 {
		return 1
	}
	return 0
}

func twDescribe(entry int) {
	function := twreflect.TypeOf(twEntries[entry])
	switch {
	case function.NumOut() == 0 || twIsConstructor(entry):
		twReply.WriteString("void")
	case function.NumOut() == 1:
		twReply.WriteString(twName(function.Out(0)))
	default:
		twReply.WriteString("?several values")
	}
	for index := twFirstInput(entry); index < function.NumIn(); index++ {
		twReply.WriteString("\n" + twName(function.In(index)))
	}
	twReply.WriteString("\n\n")
}

func twCall() {
	entry, sendsBack, count := twNumber(), twNumber() == 1, twNumber()
	function, first := twreflect.ValueOf(twEntries[entry]), twFirstInput(entry)
	arguments := make([]twreflect.Value, first+count)
	for index := range arguments {
		if index < first {
			arguments[index] = twObject
		} else {
			arguments[index] = twreflect.New(function.Type().In(index)).Elem()
			twTake(arguments[index])
		}
	}
	invoke := function.Call
	if function.Type().IsVariadic() {
		invoke = function.CallSlice
	}
	started := twtime.Now()
	result := append(invoke(arguments), twreflect.Value{})[0]
	twLine("t", twstrconv.FormatInt(twtime.Since(started).Nanoseconds(), 10))
	if twIsConstructor(entry) {
		if twObject = result; result.Kind() != twreflect.Pointer {
			twObject = twreflect.New(result.Type())
			twObject.Elem().Set(result)
		}
		result = twreflect.Value{}
	}
	twPut(result)
	if sendsBack {
		twLine("l", twstrconv.Itoa(count))
		for _, argument := range arguments[first:] {
			twPut(argument)
		}
	}
}

func twAnswer() {
	twGiven, twNumbers = map[int]twreflect.Value{}, map[uintptr]int{}
	twPayload()
	for calls := twNumber(); calls > 0; calls-- {
		twCall()
	}
	twReply.Flush()
	twRequest.Discard(1)
}

func main() {
	sessions := twNumber()
	if sessions == 0 {
		for entry := range twEntries {
			twDescribe(entry)
		}
		twReply.Flush()
	} else if sessions == 1 {
		twAnswer()
	} else {
		state := twSaveState(twVariables)
		for twAnswer(); sessions > 1 && state.restore(); sessions-- {
			twAnswer()
		}
	}
}
