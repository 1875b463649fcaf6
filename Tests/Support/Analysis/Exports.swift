// Each layer of helpers extends `Sandbox`, and brings the layer below it along.
@_exported import MediaTestSupport
