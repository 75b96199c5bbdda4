// Linked in under AddressSanitizer only, so that its leak report is about framelab and nothing else.

#ifdef __SANITIZE_ADDRESS__

/// What a graphics driver keeps for the life of the process looks leaked once the driver is unloaded, so it stays.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}

/// SDL never shuts D-Bus down.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libdbus";
}

extern "C" const char* __lsan_default_options() {
    return "print_suppressions=0";
}

/// With glibc 2.36, it sometimes misreads the size of a library's thread-local storage, and the leak check then
/// crashes.
extern "C" const char* __asan_default_options() {
    return "intercept_tls_get_addr=0";
}

#endif
