// Stands in for Blender. It writes its words to words.txt, each ended by a NUL, and then does what $ACT says.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int argc, char **argv) {
    static const char key[] = "--output=";
    if (argc == 2) return 0; // --version
    FILE *words = fopen("words.txt", "wb");
    for (int i = 0; i < argc; i++) {
        fwrite(argv[i], 1, strlen(argv[i]) + 1, words);
        if (strncmp(argv[i], key, strlen(key)) == 0) CopyFileA("exported.json", argv[i] + strlen(key), FALSE);
    }
    fclose(words);
    const char *act = getenv("ACT");
    if (act && strcmp(act, "crash") == 0) ExitProcess(EXCEPTION_ACCESS_VIOLATION);
    if (act && strcmp(act, "hang") == 0) Sleep(INFINITE);
    puts("RIGC-MESSAGE note: дверь\nRIGC-DONE ok");
    return 0;
}
