#ifndef HOST_WINDOWS_ERRORS_H
#define HOST_WINDOWS_ERRORS_H

// The errno value that is nearest to GetLastError's.
int last_error(void);

#endif
