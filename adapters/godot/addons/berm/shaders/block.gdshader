shader_type spatial;

#include "block.gdshaderinc"
