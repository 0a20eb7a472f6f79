// The derivatives of the smooth functions in rigc_special.h.
#ifndef LOWER_DRIVERS_SPECIAL_RATES_H
#define LOWER_DRIVERS_SPECIAL_RATES_H

#include "ir/ir.h"

IrRateRule log1p_rates, expm1_rates, cbrt_rates, erf_rates, erfc_rates, gamma_rates, lgamma_rates;

#endif
