/// Columns that a code point takes in a UTF-8 terminal, whatever the locale; negative for a control character.
int likeness_column_width(unsigned code_point);
