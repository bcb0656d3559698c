// Its contents come with every .cu file.
#pragma once

#include "cuda_runtime.h"
