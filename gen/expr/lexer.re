#include "expr/lexer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/text.h"

// Exponents beyond this already give zero or infinity, however many digits there are.
enum { EXPONENT_BOUND = 100000000 };

static Token plain(Token token, const char *end, TokenKind kind) {
    token.kind = kind;
    token.length = (size_t)(end - token.start);
    return token;
}

static Token python(Token token, const char *end, TokenKind kind) {
    token.python_only = true;
    return plain(token, end, kind);
}

static Token invalid(Token token, const char *end, const char *problem) {
    token.problem = problem;
    return plain(token, end, TOKEN_INVALID);
}

static Token number(Token token, const char *end, double value) {
    if (isinf(value)) return invalid(token, end, "this number is too large");
    token.number = value;
    token.python_only |= memchr(token.start, '_', (size_t)(end - token.start)) != NULL;
    return plain(token, end, TOKEN_NUMBER);
}

static long read_exponent(const char *from, const char *end) {
    long size = 0;
    for (const char *c = from; c < end; c++)
        if (*c >= '0' && *c <= '9' && size < EXPONENT_BOUND) size = size * 10 + (*c - '0');
    return from < end && from[1] == '-' ? -size : size;
}

// strtod follows the locale only for the decimal point, so it is given 1.25 as 125e-2.
static Token decimal(Token token, const char *end) {
    Text digits = {0};
    long decimals = 0;
    bool after_point = false;
    const char *c = token.start;
    for (; c < end && *c != 'e' && *c != 'E'; c++) {
        after_point |= *c == '.';
        if (*c == '.' || *c == '_') continue;
        text_add_bytes(&digits, c, 1);
        decimals += after_point;
    }
    text_format(&digits, "e%ld", read_exponent(c, end) - decimals);
    double value = strtod(digits.bytes, NULL);
    text_free(&digits);
    return number(token, end, value);
}

static Token in_base(Token token, const char *end, int base) {
    double value = 0;
    for (const char *c = token.start + 2; c < end; c++)
        if (*c != '_') value = value * base + (*c <= '9' ? *c - '0' : (*c | 0x20) - 'a' + 10);
    token.python_only = token.is_int = true;
    return number(token, end, value);
}

Token expr_next_token(const char *text) {
    Token token = {0};
    const char *at = text;
    const char *marker = text;
    for (;;) {
        token.start = at;
        /*!re2c
        re2c:yyfill:enable = 0;
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = at;
        re2c:define:YYMARKER = marker;
        re2c:yych:conversion = 1;

        digits   = [0-9] ("_"? [0-9])*;
        exponent = [eE] [+-]? digits;
        real     = (digits? "." digits | digits ".") exponent? | digits exponent;
        integer  = [1-9] ("_"? [0-9])* | "0" ("_"? "0")*;
        letter   = [a-zA-Z_\x80-\xff];

        [\x00]             { return plain(token, token.start, TOKEN_END); }
        [ \t\r\n\f]+       { continue; }
        "#" [^\x00\r\n]*   { token.python_only = true; continue; }

        real                     { return decimal(token, at); }
        integer                  { token.is_int = true; return decimal(token, at); }
        '0x' ("_"? [0-9a-fA-F])+ { return in_base(token, at, 16); }
        '0o' ("_"? [0-7])+       { return in_base(token, at, 8); }
        '0b' ("_"? [01])+        { return in_base(token, at, 2); }
        digits                   { return invalid(token, at, "a whole number cannot start with 0"); }

        "and"  { return plain(token, at, TOKEN_AND); }
        "or"   { return plain(token, at, TOKEN_OR); }
        "not"  { return plain(token, at, TOKEN_NOT); }
        "if"   { return plain(token, at, TOKEN_IF); }
        "else" { return plain(token, at, TOKEN_ELSE); }
        letter (letter | [0-9])* { return plain(token, at, TOKEN_NAME); }

        "+"  { return plain(token, at, TOKEN_PLUS); }
        "-"  { return plain(token, at, TOKEN_MINUS); }
        "*"  { return plain(token, at, TOKEN_STAR); }
        "/"  { return plain(token, at, TOKEN_SLASH); }
        "<"  { return plain(token, at, TOKEN_LESS); }
        "<=" { return plain(token, at, TOKEN_LESS_EQUAL); }
        ">"  { return plain(token, at, TOKEN_GREATER); }
        ">=" { return plain(token, at, TOKEN_GREATER_EQUAL); }
        "==" { return plain(token, at, TOKEN_EQUAL); }
        "!=" { return plain(token, at, TOKEN_NOT_EQUAL); }
        "("  { return plain(token, at, TOKEN_OPEN_PAREN); }
        ")"  { return plain(token, at, TOKEN_CLOSE_PAREN); }
        ","  { return plain(token, at, TOKEN_COMMA); }
        "**" { return python(token, at, TOKEN_STAR_STAR); }
        "//" { return python(token, at, TOKEN_SLASH_SLASH); }
        "%"  { return python(token, at, TOKEN_PERCENT); }
        "["  { return python(token, at, TOKEN_OPEN_BRACKET); }
        "]"  { return python(token, at, TOKEN_CLOSE_BRACKET); }
        "&"  { return python(token, at, TOKEN_AMPERSAND); }
        "|"  { return python(token, at, TOKEN_BAR); }
        "^"  { return python(token, at, TOKEN_CARET); }
        "~"  { return python(token, at, TOKEN_TILDE); }
        "<<" { return python(token, at, TOKEN_LESS_LESS); }
        ">>" { return python(token, at, TOKEN_GREATER_GREATER); }
        "="  { return python(token, at, TOKEN_ASSIGN); }

        "math."     { return invalid(token, at, "functions go by their bare names; leave out \"math.\""); }
        "."         { return invalid(token, at, "attributes are not supported; use a driver variable"); }
        "&&" | "||" | "!" { return invalid(token, at, "logic is written with the words and, or, not"); }
        [{}:]       { return invalid(token, at, "dictionaries, sets and slices are not supported"); }
        ['"]        { return invalid(token, at, "strings are not supported"); }
        *           { return invalid(token, at, "unexpected character"); }
        */
    }
}
