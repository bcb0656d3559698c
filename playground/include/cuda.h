// Programs often include this and use nothing of it. warpsim does not simulate
// the driver's interface, so none of that is declared.
#pragma once

#define CUDA_VERSION 13000
