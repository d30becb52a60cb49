/* references.h: the natives of java.lang.ref.Reference. */
#pragma once

void references_wake_handler(void); /* for upcalls.references_pending */
