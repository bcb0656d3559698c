#pragma once

using BeforeFileCall = void (*)(unsigned long buffer, unsigned long size,
                                bool writes, const void* caller);

// The runtime finds it by this name, and sets it.
extern "C" BeforeFileCall warpsim_before_file_call;
