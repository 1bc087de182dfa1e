using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Sparsel1;

/// <summary>
/// An array or a span of ints, longs, floats or doubles, any of which converts to this without a copy.
/// </summary>
public readonly ref struct Numbers
{
    private readonly ReadOnlySpan<byte> first;  // A span of all bytes could not pass 2 GB.
    private readonly int length;
    private readonly int type;

    private Numbers(ReadOnlySpan<byte> first, int length, int type)
    {
        this.first = first;
        this.length = length;
        this.type = type;
    }

    internal bool IsGiven => type != 0;

#pragma warning disable CS1591 // The type's summary covers each conversion.
    public static implicit operator Numbers(ReadOnlySpan<int> values) => Of(values, SL1_INT32);
    public static implicit operator Numbers(ReadOnlySpan<long> values) => Of(values, SL1_INT64);
    public static implicit operator Numbers(ReadOnlySpan<float> values) => Of(values, SL1_FLOAT32);
    public static implicit operator Numbers(ReadOnlySpan<double> values) => Of(values, SL1_FLOAT64);
    public static implicit operator Numbers(Span<int> values) => Of<int>(values, SL1_INT32);
    public static implicit operator Numbers(Span<long> values) => Of<long>(values, SL1_INT64);
    public static implicit operator Numbers(Span<float> values) => Of<float>(values, SL1_FLOAT32);
    public static implicit operator Numbers(Span<double> values) => Of<double>(values, SL1_FLOAT64);
    public static implicit operator Numbers(int[] values) => Of<int>(values, SL1_INT32);
    public static implicit operator Numbers(long[] values) => Of<long>(values, SL1_INT64);
    public static implicit operator Numbers(float[] values) => Of<float>(values, SL1_FLOAT32);
    public static implicit operator Numbers(double[] values) => Of<double>(values, SL1_FLOAT64);
#pragma warning restore CS1591

    internal ref readonly byte GetPinnableReference() => ref MemoryMarshal.GetReference(first);

    internal unsafe Slice At(byte* pinned) => new(pinned, length, type);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Numbers Of<T>(ReadOnlySpan<T> values, int type) where T : struct =>
        new(MemoryMarshal.AsBytes(values[..0]), values.Length, type);
}
