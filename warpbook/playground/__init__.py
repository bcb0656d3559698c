"""The page's toolchain: building it, running it under Node, and holding it to nvcc."""
