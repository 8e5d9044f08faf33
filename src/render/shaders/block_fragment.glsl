void main() { keep_surface(sees_block, normal.xyz, vec4(normal.w), vec4(sqrt(block_texel().rgb), glow)); }
