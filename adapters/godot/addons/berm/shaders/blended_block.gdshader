shader_type spatial;

#define BLENDED
#include "block.gdshaderinc"
