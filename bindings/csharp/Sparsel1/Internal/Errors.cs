namespace Sparsel1;

internal static class Errors
{
    public static void ThrowIfAny(IntPtr error)
    {
        if (error != IntPtr.Zero)
        {
            throw Take(error);
        }
    }

    private static Exception Take(IntPtr error)
    {
        string message = sl1_error_message(error);
        int kind = sl1_error_get_kind(error);
        sl1_error_destroy(error);
        return kind switch
        {
            SL1_ERROR_ARGUMENT or SL1_ERROR_OPTION => new ArgumentException(message),
            SL1_ERROR_DATA => new InvalidDataException(message),
            SL1_ERROR_IO => new IOException(message),
            SL1_ERROR_CANCELLED => new OperationCanceledException(message),
            SL1_ERROR_MEMORY => new InsufficientMemoryException(message),
            _ => new InvalidOperationException(message),
        };
    }
}
