#include "vm/exec/native_call.h"

#include "vm/classfile/descriptor.h"
#include "vm/core/hooks.h"

#include <ffi.h>

/* The ABI fills the registers for words and those for floating-point numbers each in their own order, and puts what is
 * left on the stack. So one type of function stands for nearly all, and they need no libffi, which costs fifty times as
 * much as the call. Their arguments are gathered in that order: words, floats, stack. */
enum { FIRST_FLOAT = 6, FIRST_STACKED = FIRST_FLOAT + 8, DIRECT_PLACES = FIRST_STACKED + 12 };
#define WORD_TYPES uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t
#define FLOAT_TYPES double, double, double, double, double, double, double, double
#define SIX_WORDS(w) (w)[0].bits, (w)[1].bits, (w)[2].bits, (w)[3].bits, (w)[4].bits, (w)[5].bits
#define EIGHT_FLOATS(f) (f)[0].d, (f)[1].d, (f)[2].d, (f)[3].d, (f)[4].d, (f)[5].d, (f)[6].d, (f)[7].d

typedef struct {
    uint64_t word;
    double number;
} ResultRegisters;
typedef uint64_t (*WordFunction)(WORD_TYPES);
typedef ResultRegisters (*MixedFunction)(WORD_TYPES, FLOAT_TYPES, WORD_TYPES, WORD_TYPES);

typedef enum { CALL_WITH_WORDS, CALL_FOR_WORD, CALL_FOR_FLOAT, CALL_THROUGH_LIBFFI } CallKind;

typedef struct {
    uint16_t place; /* among the gathered arguments */
    bool is_reference;
} Parameter;

typedef struct {
    ffi_cif interface;
    uint32_t count; /* of C arguments; 0 until the first call */
    uint32_t place_count;
    CallKind kind;
    Parameter *parameters; /* they follow the types */
    ffi_type *types[];
} NativeSignature;

static uint32_t c_argument_count(const Method *method) { return method->argument_count + 1 + method_is_static(method); }

size_t native_signature_bytes(const Method *method) {
    return sizeof(NativeSignature) + c_argument_count(method) * (sizeof(ffi_type *) + sizeof(Parameter));
}

static ffi_type *ffi_type_of(char type) {
    switch (type) {
    case 'L': return &ffi_type_pointer;
    case 'J': return &ffi_type_sint64;
    case 'F': return &ffi_type_float;
    case 'D': return &ffi_type_double;
    default: return &ffi_type_sint32;
    }
}

static bool is_floating(const ffi_type *type) { return type == &ffi_type_float || type == &ffi_type_double; }

static void place_parameters(NativeSignature *signature, bool returns_float) {
    uint32_t word = 0, number = FIRST_FLOAT, stacked = FIRST_STACKED;
    signature->parameters = (Parameter *)(signature->types + signature->count);
    for (uint32_t i = 0; i < signature->count; i++) {
        bool floating = is_floating(signature->types[i]);
        uint32_t *next = floating && number < FIRST_STACKED ? &number
                         : !floating && word < FIRST_FLOAT  ? &word
                                                            : &stacked;
        signature->parameters[i] = (Parameter){(*next)++, signature->types[i] == &ffi_type_pointer};
    }
    signature->kind = stacked > DIRECT_PLACES    ? CALL_THROUGH_LIBFFI
                      : returns_float            ? CALL_FOR_FLOAT
                      : word == signature->count ? CALL_WITH_WORDS
                                                 : CALL_FOR_WORD;
    signature->place_count = signature->kind == CALL_WITH_WORDS ? FIRST_FLOAT : MAX(stacked, DIRECT_PLACES);
}

static void describe(NativeSignature *signature, const Method *method) {
    signature->types[0] = signature->types[1] = &ffi_type_pointer;
    signature->count = 2;
    for (const char *p = method->descriptor->text + 1; *p != ')'; p = descriptor_skip(p))
        signature->types[signature->count++] = ffi_type_of(descriptor_type(p));
    place_parameters(signature, is_floating(ffi_type_of(method->result_type)));
    if (ffi_prep_cif(&signature->interface, FFI_DEFAULT_ABI, signature->count, ffi_type_of(method->result_type),
                     signature->types) != FFI_OK)
        fatal("libffi refused %s%s", method->name->text, method->descriptor->text);
}

static Value call_through_libffi(NativeSignature *signature, void *function, Value *words) {
    void *addresses[signature->count];
    for (uint32_t i = 0; i < signature->count; i++) addresses[i] = &words[signature->parameters[i].place];
    Value result = {0};
    ffi_call(&signature->interface, FFI_FN(function), &result, addresses);
    return result;
}

/* A float lies in the low half of its register, as it does in a Value. */
static Value call_function(NativeSignature *signature, void *function, Value *words) {
    if (signature->kind == CALL_WITH_WORDS) return (Value){.bits = ((WordFunction)function)(SIX_WORDS(words))};
    if (signature->kind == CALL_THROUGH_LIBFFI) return call_through_libffi(signature, function, words);
    ResultRegisters result =
        ((MixedFunction)function)(SIX_WORDS(words), EIGHT_FLOATS(words + FIRST_FLOAT), SIX_WORDS(words + FIRST_STACKED),
                                  SIX_WORDS(words + FIRST_STACKED + 6));
    return signature->kind == CALL_FOR_FLOAT ? (Value){.d = result.number} : (Value){.bits = result.word};
}

/* C leaves the bits above a narrow result undefined. */
static Value java_result(Value raw, char type) {
    switch (type) {
    case 'L': return REF_VALUE(handle_get((Handle)raw.l));
    case 'Z': return INT_VALUE((uint8_t)raw.i != 0);
    case 'B': return INT_VALUE((int8_t)raw.i);
    case 'C': return INT_VALUE((uint16_t)raw.i);
    case 'S': return INT_VALUE((int16_t)raw.i);
    default: return raw;
    }
}

bool native_call(Thread *t, void *signature_memory, Value *result) {
    NativeSignature *signature = signature_memory;
    Method *method = frame_method(t->frame);
    if (unlikely(!signature->count)) describe(signature, method);
    if (unlikely(!method->native_function) && !(method->native_function = upcalls.find_native(t, method))) return false;

    HANDLE_SCOPE(t);
    Value words[signature->place_count];
    const Value *argument = t->frame->registers;
    words[0].bits = (uintptr_t)t;
    words[1].bits = (uintptr_t)handle_new(t, method_is_static(method) ? class_mirror(method->owner) : argument++->l);
    const Parameter *end = signature->parameters + signature->count;
    for (const Parameter *each = signature->parameters + 2; each < end; each++, argument++)
        words[each->place].bits = each->is_reference ? (uintptr_t)handle_new(t, argument->l) : argument->bits;
    Value raw = call_function(signature, method->native_function, words);
    if (t->exception) return false;
    *result = java_result(raw, method->result_type);
    return true;
}
