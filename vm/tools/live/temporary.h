/* temporary.h: the files that the VM keeps in the temporary folder for as long as it runs. */
#pragma once

/* Removes the file when this process ends in any orderly way. A forked child leaves it alone. */
void temporary_remove_at_exit(const char *path);
