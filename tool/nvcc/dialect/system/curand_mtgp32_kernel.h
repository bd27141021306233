// Clang includes this for every CUDA file, also where cuRAND is not installed.
