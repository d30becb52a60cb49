/* context_x86_64.S: context.h for the System V ABI. A context is a stack pointer, with the callee-saved registers and
 * a return address on top of its stack. */
#define FUNCTION(name) .globl name; .hidden name; .type name, @function; .p2align 4; name:
#define END(name) .size name, . - name

    .text

FUNCTION(context_new)
    lea -64(%rdi), %rax
    movq $0, 40(%rax)               /* %rbp */
    mov %rsi, 48(%rax)
    movq $0, 56(%rax)               /* entry's return address, at which debuggers stop */
    ret
END(context_new)

FUNCTION(context_switch)
    push %rbp
    push %rbx
    push %r12
    push %r13
    push %r14
    push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    pop %r15
    pop %r14
    pop %r13
    pop %r12
    pop %rbx
    pop %rbp
    ret
END(context_switch)

FUNCTION(context_call_on_stack)
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    mov %rdx, %rsp
    call *%rsi
    leave
    .cfi_def_cfa %rsp, 8
    ret
    .cfi_endproc
END(context_call_on_stack)

FUNCTION(context_interrupted_at)
    mov 168(%rdi), %rax             /* ucontext_t.uc_mcontext.gregs[REG_RIP] */
    ret
END(context_interrupted_at)

    .section .note.GNU-stack, "", @progbits
