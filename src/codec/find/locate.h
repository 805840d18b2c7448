#include "codec/find/match.h"
