// The program's words for what the library advises.
#pragma once

#include "core/failure.hpp"

namespace xtr::app {

// The same failure, with its advice as text and its options named as they are typed.
Failure in_program_terms(const Failure& failure);

}  // namespace xtr::app
