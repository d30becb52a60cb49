/* memory_report.h: what is in the heap and in class metadata, as text. None of it may GC. */
#pragma once

#include <stdio.h>

/* Instances and bytes of each class, as jmap -histo prints them. */
void memory_report_histogram(FILE *out);
/* The metadata that each class loader holds. */
void memory_report_metaspace(FILE *out);
