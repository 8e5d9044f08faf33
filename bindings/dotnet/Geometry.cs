namespace Berm;

/// <summary>A point in plan, in metres: x is east and y north.</summary>
public readonly partial record struct Vec2
{
    public static implicit operator (double, double)(Vec2 point) => (point.X, point.Y);
}

/// <summary>In metres: x is east, y north and z up.</summary>
public readonly partial record struct Vec3
{
    /// <summary>Without its height.</summary>
    public Vec2 Plan => new(X, Y);

    public static implicit operator (double, double, double)(Vec3 point) => (point.X, point.Y, point.Z);
}

/// <summary>A rectangle in plan.</summary>
public readonly partial record struct Area
{
    public static implicit operator (double, double, double, double)(Area area) =>
        (area.Min.X, area.Min.Y, area.Max.X, area.Max.Y);

    public static implicit operator Area((double West, double South, double East, double North) sides) =>
        new((sides.West, sides.South), (sides.East, sides.North));
}

/// <summary>A block's place on the grid.</summary>
public readonly partial record struct BlockIndex
{
    public static implicit operator (int, int, int)(BlockIndex at) => (at.I, at.J, at.K);
}

/// <summary>A ray, whose direction may have any length but zero.</summary>
public readonly partial record struct RayQuery
{
    /// <summary>One that goes straight down, for 100 km.</summary>
    public RayQuery() : this(default, (0, 0, -1)) { }

    /// <summary>One that goes 100 km.</summary>
    public RayQuery(Vec3 origin, Vec3 direction) : this(origin, direction, 100e3) { }
}
