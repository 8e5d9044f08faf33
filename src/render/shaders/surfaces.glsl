// What a pixel sees, as it is kept until it is lit. The alpha of its normal says which of these it is.

// The ground: the materials and the shares of a BermCover.
const float sees_ground = 0.0;
// Something whose albedo is known: its roughness and how leafy it is; and the square root of that albedo.
const float sees_albedo = 1.0 / 3.0;
// A built-in model: nothing; and the tint of berm_instanced.
const float sees_instance = 2.0 / 3.0;
// A block: the light that occlusion leaves it; and the square root of its albedo, and its glow.
const float sees_block = 1.0;
