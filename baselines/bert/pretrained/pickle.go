package pretrained

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nlpodyssey/gopickle/pickle"
	"github.com/nlpodyssey/gopickle/types"
)

// storageClasses are PyTorch's. Files hold whole numbers too, such as the ids of positions.
var storageClasses = map[string]numberType{
	"DoubleStorage": "F64", "FloatStorage": "F32", "HalfStorage": "F16", "BFloat16Storage": "BF16",
	"LongStorage": "I64", "IntStorage": "I32", "ShortStorage": "I16", "CharStorage": "I8",
	"ByteStorage": "U8", "BoolStorage": "BOOL",
}

var numberBytes = map[numberType]int64{
	"F64": 8, "F32": 4, "F16": 2, "BF16": 2, "I64": 8, "I32": 4, "I16": 2, "I8": 1, "U8": 1, "BOOL": 1,
}

var errBadTensor = errors.New("a tensor is not described as PyTorch describes one")

// unpickleTensors reads a state_dict. The storages, which it returns by their keys, have no data yet.
func unpickleTensors(file io.Reader) (map[string]tensor, map[string]*storage, error) {
	storages := map[string]*storage{}
	unpickler := pickle.NewUnpickler(file)
	unpickler.FindClass = findClass
	unpickler.PersistentLoad = func(id any) (any, error) { return storageOf(id, storages) }
	value, err := load(&unpickler)
	if err != nil {
		return nil, nil, err
	}
	tensors := map[string]tensor{}
	add := func(key, value any) {
		if t, ok := value.(tensor); ok {
			tensors[fmt.Sprint(key)] = t
		}
	}
	switch dictionary := value.(type) {
	case *types.OrderedDict:
		for key, entry := range dictionary.Map {
			add(key, entry.Value)
		}
	case *types.Dict:
		for _, entry := range *dictionary {
			add(entry.Key, entry.Value)
		}
	default:
		return nil, nil, errors.New("it does not hold a state_dict")
	}
	return tensors, storages, nil
}

// A function stands in for one of PyTorch's, which a pickle calls.
type function func(args ...any) (any, error)

// Call implements types.Callable.
func (f function) Call(args ...any) (any, error) { return f(args...) }

// findClass refuses all that a state_dict does not need.
func findClass(module, name string) (any, error) {
	if numbers, ok := storageClasses[name]; ok && module == "torch" {
		return numbers, nil
	}
	switch module + "." + name {
	case "torch._utils._rebuild_tensor_v2":
		return function(rebuildTensor), nil
	case "torch._utils._rebuild_parameter":
		return function(rebuildParameter), nil
	}
	return nil, fmt.Errorf("it holds more than weights: it asks for Python's %s.%s", module, name)
}

// storageOf takes ("storage", class, key, device, length, ...).
func storageOf(id any, storages map[string]*storage) (any, error) {
	fields, ok := id.(*types.Tuple)
	if !ok || fields.Len() < 3 {
		return nil, errBadTensor
	}
	numbers, ok := fields.Get(1).(numberType)
	if !ok {
		return nil, errBadTensor
	}
	key := fmt.Sprint(fields.Get(2))
	if storages[key] == nil {
		storages[key] = &storage{numbers: numbers}
	}
	return storages[key], nil
}

// rebuildTensor takes (storage, offset, shape, strides, ...).
func rebuildTensor(args ...any) (any, error) {
	if len(args) < 4 {
		return nil, errBadTensor
	}
	s, isStorage := args[0].(*storage)
	offset, isOffset := args[1].(int)
	shape, isShape := integers(args[2])
	strides, isStrides := integers(args[3])
	if !isStorage || !isOffset || !isShape || !isStrides || len(shape) != len(strides) {
		return nil, errBadTensor
	}
	t := tensor{storage: s, offset: offset, shape: shape}
	if !rowByRow(shape, strides) {
		t.transposed = len(shape) == 2 && slices.Equal(strides, []int{1, shape[0]})
		t.scattered = !t.transposed
	}
	return t, nil
}

// rebuildParameter takes (tensor, ...).
func rebuildParameter(args ...any) (any, error) {
	if len(args) == 0 {
		return nil, errBadTensor
	}
	return args[0], nil
}

func rowByRow(shape, strides []int) bool {
	step := 1
	for axis, length := range slices.Backward(shape) {
		if length != 1 && strides[axis] != step {
			return false
		}
		step *= length
	}
	return true
}

// integers reads a tuple of them, none of which is negative.
func integers(value any) ([]int, bool) {
	tuple, ok := value.(*types.Tuple)
	if !ok {
		return nil, false
	}
	list := make([]int, tuple.Len())
	for i := range list {
		list[i], ok = tuple.Get(i).(int)
		if !ok || list[i] < 0 {
			return nil, false
		}
	}
	return list, true
}
